/** @import {Frame} from "../../game/frames.js" */
import { moveNumber } from "../../game/frames.js";
import { html, svg, when } from "../../lib/html.js";

/**
 * Cards home against the events of a game.
 * @param {Frame[]} frames @param {number} cards @param {number} cursor @param {number | null} losing An index of `frames`.
 * @param {number[][]} stretches Each a first and a last index.
 */
export function plot(frames, cards, cursor, losing, stretches) {
  const x = (/** @type {number} */ at) => (100 * at) / Math.max(1, frames.length - 1);
  const y = (/** @type {number} */ at) => 100 - (96 * frames[at].event.home) / cards;
  const steps = frames.map((_, at) => (at && y(at) !== y(at - 1) ? `H${x(at)}V${y(at)}` : "")).join("");
  const curve = `M0 ${y(0)}${steps}H100`;
  const summary = `Cards home, from ${frames[0].event.home} to ${frames[frames.length - 1].event.home}`;
  const loss = losing === null ? "" : `. The game was lost at move ${moveNumber(frames[losing])}`;
  const mark = (/** @type {number} */ at) =>
    svg`<path class="losing" d="M${x(at)} 0V100" /><path class="losing dot" d="M${x(at)} ${y(at)}h0" />`;
  return html`<div class="plot" role="img" aria-label=${summary + loss}>
    <svg viewBox="0 0 100 100" preserveAspectRatio="none">
      <path
        class="stretch"
        d=${stretches.map(([from, to]) => `M${x(from)} 0H${x(to)}V100H${x(from)}Z`).join("")}
      />
      <path class="area" d="${curve}V100H0Z" />
      <path class="curve" d=${curve} />
      ${when(losing !== null, () => mark(Number(losing)))}
      <path class="cursor" d="M${x(cursor)} 0V100" />
    </svg>
    <span>Cards home</span>
  </div>`;
}
