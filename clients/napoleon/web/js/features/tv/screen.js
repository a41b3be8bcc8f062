// A game with nothing to operate, in type that grows with the screen: for TV, projectors and embeds.

/** @import {Showing} from "./channel.js" */
/** @import {Contest} from "./contests.js" */
/** @import {Content} from "../../lib/html.js" */
import { Board } from "../../board/board.js";
import { Feed } from "../../game/feed.js";
import { every } from "../../lib/emitter.js";
import { duration, STATUS } from "../../lib/format.js";
import { dotted, html, render, when } from "../../lib/html.js";
import { complain, guarded } from "../../lib/messages.js";
import { connection } from "../../net/connection.js";
import { getVariants } from "../../net/http.js";
import { followNames } from "../../net/names.js";
import { cheerCounts } from "../cheers/cheers.js";
import { figures, playerName, progress } from "../lists/lists.js";
import { followDaily, followRace, leaders } from "./contests.js";

/**
 * @typedef {object} Options
 * @property {Showing} [showing] What TV says of the game. Without it, a game that had ended is replayed in a loop.
 * @property {boolean} [cheers] Whether to show them.
 * @property {(feed: Feed) => void} [changed]
 */

const STEP_MS = 600;
const STEPS_HELD = 10;
const VEIL_CHECK_MS = 5000;

/** @param {Content} title @param {Content} detail @param {Content} aside */
export const banner = (title, detail, aside) =>
  html`<div class="screen-head">
    <div>
      <h1>${title}</h1>
      <p>${detail}</p>
    </div>
    ${aside}
  </div>`;

/** What `root` held stays until the game is ready. @param {HTMLElement} root @param {string} id @param {AbortSignal} signal @param {Options} [options] */
export async function showGame(root, id, signal, { showing, cheers, changed } = {}) {
  const [variants, feed] = await Promise.all([getVariants(), Feed.open(id, signal)]);
  signal.throwIfAborted();
  const variant = variants[feed.view.variant];
  const board = new Board(variant, signal);
  const counts = cheers ? cheerCounts(id, signal) : null;
  const [replaying, began] = [showing ? showing.replay : !feed.live && !feed.view.veiled, performance.now()];
  const stepMs = showing?.step_ms ?? STEP_MS;
  /** @type {Contest | undefined} */
  let contest;

  function frame() {
    if (!replaying) return feed.latest;
    const step = Math.floor((performance.now() - began) / stepMs);
    return feed.frames[showing ? step : step % (feed.frames.length + STEPS_HELD)] ?? feed.latest;
  }

  function draw() {
    const [{ view }, shown] = [feed, frame()];
    const { home, moves, at, outcome } = shown.event;
    const running = feed.live && !replaying;
    if (!view.veiled) board.show(shown);
    const badge = html`<span class="badge ${running ? "on-air" : ""}"
      >${replaying ? "Replay" : running ? "Live" : "Ended"}</span
    >`;
    const numbers = figures([
      ["Time", duration((running ? connection.now() : at) - view.started_at)],
      ["Moves", html`<span id="moves">${moves}</span>`],
      ["Home", html`<span id="home">${home}<small>/${variant.cards}</small></span>`],
    ]);
    const guests = view.seats.slice(1);
    const partners =
      guests.length > 1 ? `${guests.length} partners` : guests.map((guest) => playerName(guest));
    const details = [
      variant.name,
      view.mode !== "casual" && view.mode,
      guests.length > 0 && html`with ${partners}`,
    ];
    const veil = () =>
      html`<div class="veil">
        <h2>The cards are veiled</h2>
        ${progress(home, variant.cards)}
      </div>`;
    render(
      html`<div class="screen" data-game=${id}>
        ${banner(playerName(view.player), [badge, dotted(details)], numbers)}
        <div class="felt">
          ${view.veiled ? veil() : board.element}${counts}
          <div class="finish" role="status">${outcome && html`<p>${STATUS[outcome]}</p>`}</div>
        </div>
        ${when(contest?.entries.length, () => contest && leaders(contest, variant.cards, id))}
      </div>`,
      root,
    );
  }

  const followSeats = followNames(() => [feed.view.player, ...feed.view.seats], draw, signal);
  feed.on("change", () => (draw(), followSeats(), changed?.(feed)), signal);
  every(replaying ? stepMs / 2 : 500, draw, signal);
  changed?.(feed);

  const { race, date, player, closes_at } = feed.view;
  const accept = (/** @type {Contest} */ latest) => ((contest = latest), draw());
  if (race) followRace(race, accept, signal).catch(complain);
  else if (date) followDaily({ variant: variant.id, date, bots: player.bot }, accept, signal).catch(complain);
  // The server lifts a veil only when a game is watched again.
  const reload = guarded(() => feed.load());
  const closed = () => contest?.closed || connection.now() > (closes_at ?? Infinity);
  every(VEIL_CHECK_MS, () => feed.view.veiled && closed() && connection.online && reload(), signal);
}
