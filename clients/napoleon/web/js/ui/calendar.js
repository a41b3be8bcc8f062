/** @import {Day} from "../types.js" */
import { button, fill, h } from "./dom.js";
import { count, isLive, longDate } from "./format.js";

const WEEKDAYS = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"];

/** A month of a variant's dailies, each a link. @param {string} variant @param {Day[]} days Newest first. @param {string} chosen */
export function calendar(variant, days, chosen) {
  const element = h("div", "calendar");
  const byDate = new Map(days.map((day) => [day.date, day]));
  const [newest, oldest] = [days[0], days.at(-1)].map((day) => day?.date ?? chosen);
  const year = Number(chosen.slice(0, 4));
  const iso = (/** @type {number} */ month, day = 1) =>
    new Date(Date.UTC(year, month, day)).toISOString().slice(0, 10);

  /** @param {string} date */
  function cell(date) {
    const day = byDate.get(date);
    const number = Number(date.slice(8));
    if (!day) return h("span", "", number);
    const state = !day.you
      ? ""
      : day.you.status === "won"
        ? "won"
        : isLive(day.you.status)
          ? "begun"
          : "played";
    const label = [longDate(date), state, count(day.total, "result")].filter(Boolean).join(", ");
    const current = date === chosen && "date";
    return h(
      "a",
      {
        href: `/daily/${variant}/${date}`,
        class: state,
        title: label,
        "aria-label": label,
        "aria-current": current,
      },
      number,
    );
  }

  /** @param {number} month From January of the chosen year. */
  function draw(month) {
    const blanks = (new Date(iso(month)).getUTCDay() + 6) % 7;
    const length = Number(iso(month + 1, 0).slice(8));
    const earlier = button("Earlier month", () => draw(month - 1), { icon: "back", class: "icon-only" });
    const later = button("Later month", () => draw(month + 1), { icon: "forward", class: "icon-only" });
    earlier.disabled = iso(month) <= oldest;
    later.disabled = iso(month + 1) > newest;
    fill(
      element,
      h(
        "div",
        "month",
        earlier,
        h("strong", "", longDate(iso(month), { month: "long", year: "numeric" })),
        later,
      ),
      h(
        "div",
        "days",
        WEEKDAYS.map((name) => h("small", "", name)),
        Array.from({ length: blanks }, () => h("span")),
        Array.from({ length }, (_, at) => cell(iso(month, at + 1))),
      ),
    );
  }
  draw(Number(chosen.slice(5, 7)) - 1);
  return element;
}
