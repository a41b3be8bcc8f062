/** @import {Play} from "../table/playing.js" */
import { isPaused, setPaused } from "../../game/pauses.js";
import { button, html, when } from "../../lib/html.js";

/** Stops the clock of a game that is timed against nobody, and covers its cards. @param {Play} play */
export function offerPause({ table, queue, hand, signal }) {
  const { feed } = table;
  const { mode, ghost, offline } = feed.view;
  if (mode !== "casual" || ghost || offline) return;

  /** @param {boolean} paused */
  function set(paused) {
    if (paused === isPaused(feed.id)) return;
    setPaused(feed.id, paused);
    hand.drop();
    table.redraw();
    /** @type {HTMLElement | null} */ (table.element.querySelector(".pause button"))?.focus();
  }
  const cover = () =>
    html`<div class="veil pause">
      <h2>Paused</h2>
      <p>Best times count pauses too.</p>
      ${button("Resume", () => set(false), { class: "gold" })}
    </div>`;
  const pause = () => button("Pause", () => set(true), { icon: "pause" });
  table.add("menu", () => when(!feed.view.shared, pause), signal);
  table.add("overlay", () => when(isPaused(feed.id), cover), signal);
  // A move may still come by a shortcut, or from another device.
  queue.on("moved", () => set(false), signal);
  feed.on("event", () => queue.idle && set(false), signal);
}
