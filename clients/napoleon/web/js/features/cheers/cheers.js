// Spectators' cheers. The protocol and the settings call one a `reaction`.

/** @import {ReactionPush} from "../../protocol.js" */
/** @import {Feed} from "../../game/feed.js" */
import { h } from "../../lib/dom.js";
import { capital } from "../../lib/format.js";
import { html, outline, render } from "../../lib/html.js";
import { complain } from "../../lib/messages.js";
import { changeSettings, settings } from "../../lib/settings.js";
import { connection } from "../../net/connection.js";
import { refusedWith } from "../../net/errors.js";

/** @typedef {ReactionPush["reaction"]} Cheer */

const SHOWN_MS = 4000;
/** Outlines on a grid of 24. @type {Record<Cheer, string>} */
const PICTURES = {
  bravo: "m12 3 2.7 5.9 6.3.7-4.7 4.3 1.3 6.3-5.6-3.2-5.6 3.2 1.3-6.3L3 9.6l6.3-.7z",
  wow: "M8 4v11m0 5h0M16 4v11m0 5h0",
  hmm: "M7 8a5 4.5 0 1 1 7.5 4c-1.5.8-2.5 1.5-2.5 3.5m0 4.5h0",
  ouch: "M14 3 5 14h6l-1 7 9-11h-6z",
  love: "M12 20C-2 11 6 0 12 8c6-8 14 3 0 12z",
};
const NAMES = /** @type {Cheer[]} */ (Object.keys(PICTURES));

/**
 * An element to lay over a board. It counts each cheer for as long as more of it keep coming.
 * @param {string} game @param {AbortSignal} signal
 */
export function cheerCounts(game, signal) {
  const element = h("ul", { class: "cheer-counts", "aria-label": "Spectators' reactions" });
  /** @type {Map<Cheer, {count: number, timer: number}>} */
  const recent = new Map();
  const item = (/** @type {[Cheer, {count: number}]} */ [name, { count }]) =>
    html`<li data-cheer=${name}>${outline(PICTURES[name])}<span>${capital(name)}</span> <b>${count}</b></li>`;
  const draw = () => render([...recent].map(item), element);

  /** @param {ReactionPush} push */
  function hear({ game: id, reaction, count }) {
    if (id !== game || !settings().reactions) return;
    const earlier = recent.get(reaction);
    clearTimeout(earlier?.timer);
    const timer = setTimeout(() => (recent.delete(reaction), draw()), SHOWN_MS);
    recent.set(reaction, { count: count + (earlier?.count ?? 0), timer });
    draw();
  }
  connection.on("reaction", hear, signal);
  return element;
}

/** A spectator's buttons. @param {Feed} feed @param {() => void} redraw */
export function cheerBar(feed, redraw) {
  const send = (/** @type {Cheer} */ reaction) =>
    connection.online &&
    connection
      .request("react", { game: feed.id, reaction })
      .catch((error) => refusedWith(error, "game_over", "unavailable") || complain(error));
  const muted = !settings().reactions;
  const mute = () => (changeSettings({ reactions: muted }), redraw());
  return html`<div class="cheers" role="group" aria-label="Reactions">
    ${NAMES.map(
      (name) =>
        html`<button type="button" data-cheer=${name} ?disabled=${!feed.live} @click=${() => send(name)}>
          ${outline(PICTURES[name])}<span>${capital(name)}</span>
        </button>`,
    )}
    <button type="button" class="mute" @click=${mute}>${muted ? "Unmute" : "Mute"}</button>
  </div>`;
}
