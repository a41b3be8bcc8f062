/** @import {Frame} from "../game/frames.js" */
import { h, svg } from "../ui/dom.js";

/**
 * Cards home against the events of a game.
 * @param {Frame[]} frames @param {number} cards @param {number} cursor @param {number | null} losing An index of `frames`.
 */
export function plot(frames, cards, cursor, losing) {
  const x = (/** @type {number} */ at) => (100 * at) / Math.max(1, frames.length - 1);
  const y = (/** @type {number} */ at) => 100 - (96 * frames[at].event.home) / cards;
  const steps = frames.map((_, at) => (at && y(at) !== y(at - 1) ? `H${x(at)}V${y(at)}` : "")).join("");
  const curve = `M0 ${y(0)}${steps}H100`;
  const summary = `Cards home, from ${frames[0].event.home} to ${frames[frames.length - 1].event.home}`;
  const loss = losing === null ? "" : `. The game was lost at move ${frames[losing].event.moves}`;
  return h(
    "div",
    { class: "plot", role: "img", "aria-label": summary + loss },
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("path", { class: "area", d: `${curve}V100H0Z` }),
      svg("path", { class: "curve", d: curve }),
      losing !== null && svg("path", { class: "losing", d: `M${x(losing)} 0V100` }),
      losing !== null && svg("path", { class: "losing dot", d: `M${x(losing)} ${y(losing)}h0` }),
      svg("path", { class: "cursor", d: `M${x(cursor)} 0V100` }),
    ),
    h("span", "", "Cards home"),
  );
}
