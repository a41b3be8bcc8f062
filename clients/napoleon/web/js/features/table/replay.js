/** @import {Frame} from "../../game/frames.js" */
/** @import {Content} from "../../lib/html.js" */
/** @import {Table} from "./table.js" */
import { moveNumber } from "../../game/frames.js";
import { pausedMs } from "../../game/pauses.js";
import { describeEvent } from "../../game/words.js";
import { keepAwake } from "../../lib/awake.js";
import { copyLinkButton } from "../../lib/dialog.js";
import { every, within } from "../../lib/emitter.js";
import { count, duration, STATUS } from "../../lib/format.js";
import { button, html, icon, link, live, when } from "../../lib/html.js";
import { announce } from "../../lib/messages.js";
import { isMe } from "../../net/identity.js";
import { dealPath, replayDeal } from "../deals/deals.js";
import { plot } from "./plot.js";

/**
 * @typedef {object} Replay What a feature of the replaying mode is given. Places are indexes of the frames.
 * @property {Table} table
 * @property {() => number} shown
 * @property {(index: number) => void} go
 * @property {number | null} losing A feature may set this, to mark the losing move in the plot.
 * @property {number[][]} stretches And these, each a first and a last place, to shade them.
 * @property {{frames: Frame[], fork: number} | null} branch Frames to show instead of the game's. The first
 *   `fork` of them are the game's own.
 * @property {() => Content} result What stands above the plot once the game has ended.
 * @property {AbortSignal} signal
 */

const STEP_MS = 550;

/**
 * Watching and replaying, which differ only in whether more events come.
 * @param {Table} table @param {((replay: Replay) => void)[]} features @param {AbortSignal} signal
 */
export function replay(table, features, signal) {
  const { feed, variant, board } = table;
  /** The frame shown; null follows the latest. @type {number | null} */
  let cursor = null;
  let running = false;
  const frames = () => (context.branch ?? feed).frames;
  const last = () => frames().length - 1;
  const shown = () => Math.min(cursor ?? Infinity, last());
  const caption = () => describeEvent(variant, frames()[shown() - 1], frames()[shown()], feed.view);
  const description = () => `Move ${moveNumber(frames()[shown()])}. ${caption()}`;
  /** @type {Replay} */
  const context = {
    table,
    shown,
    go,
    losing: null,
    stretches: [],
    branch: null,
    result: () => outcome(table),
    signal,
  };

  function draw() {
    table.paused = cursor !== null;
    board.unmark();
    table.show(frames()[shown()]);
  }
  /** @param {number} index */
  function go(index, keepRunning = false) {
    cursor = index >= last() ? null : Math.max(0, index);
    running = keepRunning && cursor !== null;
    draw();
  }
  /** Goes to a frame and announces it. The slider needs no announcement, since screen readers read its value. @param {number} index */
  function stepTo(index) {
    go(index);
    announce(description());
  }

  /** @param {string} label @param {import("../../lib/icons.js").Icon} name @param {() => void} action */
  const control = (label, name, action) => button(label, action, { icon: name, class: "icon-only" });
  const toggle = () => go(running ? shown() : (cursor ?? 0), !running);
  const slide = (/** @type {{target: HTMLInputElement}} */ { target }) => go(target.valueAsNumber);
  const controls = () => html`
    <div class="result">${feed.live ? liveState(last() - shown(), () => go(last())) : context.result()}</div>
    <div class="timeline">
      ${plot(frames(), variant.cards, shown(), context.branch ? null : context.losing, context.stretches)}
      <input
        type="range"
        min="0"
        max=${last()}
        .value=${live(String(shown()))}
        aria-label="Position in the game"
        aria-valuetext=${description()}
        @input=${slide}
      />
    </div>
    <div class="transport">
      ${control("To the deal", "first", () => stepTo(0))}
      ${control("Step back", "back", () => stepTo(shown() - 1))}
      ${running ? control("Pause", "pause", toggle) : control("Play", "play", toggle)}
      ${control("Step forward", "forward", () => stepTo(shown() + 1))}
      ${control("To the latest move", "last", () => stepTo(last()))} ${table.region("transport")}
    </div>
    <p class="caption">${caption()}</p>
  `;
  table.add("controls", controls, signal);
  table.add("menu", () => menu(table), signal);

  feed.on("change", draw, signal);
  if (feed.live) {
    const watching = within(signal);
    feed.on("change", () => feed.live || watching.abort(), signal);
    keepAwake(watching.signal);
  }
  every(STEP_MS, () => running && go(shown() + 1, true), signal);
  addEventListener(
    "keydown",
    ({ key, target, altKey }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (step && !altKey && !(/** @type {Element} */ (target).closest("input, dialog")))
        stepTo(shown() + step);
    },
    { signal },
  );
  signal.addEventListener("abort", () => (table.paused = false));
  for (const feature of features) feature(context);
  draw();
}

/** @param {Table} table */
function menu(table) {
  const { id, variant, deal, player, ghost, shared, practice } = table.feed.view;
  const label = shared ? "Play this deal alone" : isMe(player) ? "Restart this deal" : "Play this deal";
  const again = () =>
    (ghost || practice) && isMe(player)
      ? button(label, () => replayDeal(table.feed), { icon: "restart" })
      : link(dealPath(variant, deal), [icon("restart"), label], "button");
  return [when(deal, again), when(id, () => copyLinkButton(`/game/${id}`)), table.recordButton()];
}

/** @param {number} behind @param {() => void} catchUp */
function liveState(behind, catchUp) {
  if (!behind) return html`<p class="live">Live</p>`;
  return html`<p class="quiet">${count(behind, "step")} behind</p>
    ${button("Back to live", catchUp, { class: "primary" })}`;
}

/** @param {Table} table */
function outcome({ feed, variant }) {
  const { view, status } = feed;
  const { at, moves } = feed.latest.event;
  const [ms, paused] = [at - view.started_at, pausedMs(feed.id, at)];
  const time = ` in ${duration(ms)}${paused >= 1000 ? `, or ${duration(ms - paused)} without pauses` : ""}`;
  const [heading, detail] = view.voided
    ? ["Voided", "The server's host has struck this game from the results."]
    : [
        status === "won" && feed.seated ? "You won!" : STATUS[status],
        count(moves, "move") + (view.offline ? "" : time),
      ];
  const [path, label] = view.race
    ? [`/race/${view.race}`, "Race results"]
    : view.date
      ? [`/daily/${variant.id}/${view.date}`, "Standings"]
      : [dealPath(variant.id, "winnable"), "New deal"];
  return html`<div>
      <h2>${heading}</h2>
      <p class="quiet">${detail}</p>
    </div>
    ${link(path, label, "button primary")}`;
}
