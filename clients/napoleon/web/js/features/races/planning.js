// What can be done about a race's time: moving it, calling it off, and being reminded of it.

/** @import {Race} from "../../types.js" */
import { fullUrl } from "../../lib/address.js";
import { mayAskToNotify } from "../../lib/attention.js";
import { ask } from "../../lib/dialog.js";
import { saveFile } from "../../lib/dom.js";
import { button, field, html, when } from "../../lib/html.js";
import { fetchRoute } from "../../net/http.js";
import { asPlayer } from "../../net/identity.js";

/** As a `datetime-local` field holds it. @param {number} at */
const fieldTime = (at) => new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

/** For the host, or the owner of the race's club. @param {Race} race */
export function planButtons({ id, starts_at }) {
  const input = html`<input
    name="start"
    type="datetime-local"
    required
    value=${fieldTime(starts_at ?? 0)}
  />`;
  const move = () =>
    ask("Move the race", field("Start, in your own time zone", input), "Move", (signal, { start }) =>
      asPlayer("race.reschedule", { race: id, starts_at: new Date(start).getTime() }, signal),
    );
  const cancel = () =>
    ask("Call off this race?", html`<p>It ends for everyone who has entered.</p>`, "Call off", (signal) =>
      asPlayer("race.cancel", { race: id }, signal),
    );
  return [
    when(starts_at, () => button("Move", move, { class: "ghost" })),
    button("Call off", cancel, { class: "ghost" }),
  ];
}

/** @param {Race} race @param {string} label */
export function calendarButton({ id, variant }, label) {
  const save = async () => saveFile(await fetchRoute(`races/${id}/calendar`, "blob"), `${variant}-race.ics`);
  return button(label, save, { class: "ghost" });
}

/** A calendar cannot sign in, so it cannot follow a club's race. @param {Race} race */
export const subscribeLink = ({ id, club }) =>
  when(!club, () => {
    const url = fullUrl(`/v1/races/${id}/calendar`).replace(/^https?/, "webcal");
    return html`<a class="button ghost" href=${url} title="Your calendar then follows any change"
      >Subscribe</a
    >`;
  });

/** @param {() => void} redraw */
export const notifyButton = (redraw) =>
  when(mayAskToNotify(), () =>
    button("Notify me", () => window.Notification.requestPermission().then(redraw), { class: "ghost" }),
  );
