/** @import {Day} from "../../types.js" */
import { href } from "../../lib/address.js";
import { count, isLive, longDate } from "../../lib/format.js";
import { button, html, nothing } from "../../lib/html.js";

const WEEKDAYS = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"];

/**
 * A month of dailies, each a link.
 * @param {{days: Day[], chosen: string, offset: number, turn: (offset: number) => void}} options
 *   `days` are newest first. The month shown is `offset` months after that of the `chosen` date.
 */
export function calendar({ days, chosen, offset, turn }) {
  const byDate = new Map(days.map((day) => [day.date, day]));
  const [newest, oldest] = [days[0], days.at(-1)].map((day) => day?.date ?? chosen);

  /** @param {string} date @param {number} number */
  function cell(date, number) {
    const day = byDate.get(date);
    if (!day) return html`<span>${number}</span>`;
    const { you, total, variant } = day;
    const state = !you
      ? ""
      : isLive(you.status)
        ? "begun"
        : you.status === "won" && !you.voided
          ? "won"
          : "played";
    const label = [longDate(date), state, count(total, "result")].filter(Boolean).join(", ");
    return html`<a
      href=${href(`/daily/${variant}/${date}`)}
      class=${state}
      title=${label}
      aria-label=${label}
      aria-current=${date === chosen ? "date" : nothing}
      >${number}</a
    >`;
  }

  return month({ newest, oldest, chosen, offset, turn, cell });
}

/**
 * The month that is `offset` months after that of the `chosen` date. It can be turned between two dates.
 * @param {{newest: string, oldest: string, chosen: string, offset: number, turn: (offset: number) => void,
 *   cell: (date: string, number: number) => unknown}} options
 */
export function month({ newest, oldest, chosen, offset, turn, cell }) {
  const [year, first] = chosen.split("-").map(Number);
  /** A date of the month shown, or of a later one. Day 0 is the last of the month before. */
  const iso = (day = 1, later = 0) =>
    new Date(Date.UTC(year, first - 1 + offset + later, day)).toISOString().slice(0, 10);

  const blanks = (new Date(iso()).getUTCDay() + 6) % 7;
  const length = Number(iso(0, 1).slice(8));
  return html`<div class="calendar">
    <div class="month">
      ${button("Earlier month", () => turn(offset - 1), { icon: "back", class: "icon-only", disabled: iso() <= oldest })}
      <strong>${longDate(iso(), { month: "long", year: "numeric" })}</strong>
      ${button("Later month", () => turn(offset + 1), { icon: "forward", class: "icon-only", disabled: iso(1, 1) > newest })}
    </div>
    <div class="days">
      ${WEEKDAYS.map((name) => html`<small>${name}</small>`)}
      ${Array.from({ length: blanks }, () => html`<span></span>`)}
      ${Array.from({ length }, (_, at) => cell(iso(at + 1), at + 1))}
    </div>
  </div>`;
}
