/** @import {Play} from "../table/playing.js" */
/** @import {Replay} from "../table/replay.js" */
import { Feed } from "../../game/feed.js";
import { describeEvent } from "../../game/words.js";
import { within } from "../../lib/emitter.js";
import { announce, warn } from "../../lib/messages.js";
import { onDevice } from "../../lib/storage.js";
import { getVariants } from "../../net/http.js";
import { offerReactions, showReactions } from "../cheers/audience.js";
import { showAnalysis } from "../review/analysis.js";
import { play } from "../table/playing.js";
import { replay } from "../table/replay.js";
import { Table } from "../table/table.js";
import { offerCollect } from "./collect.js";
import { offerChallenge, offerCompany, showCompany } from "./company.js";
import { celebrate } from "./confetti.js";
import { offerDemonstration } from "./demonstration.js";
import { offerHints } from "./hint.js";
import { magnifyTightPiles } from "./magnifier.js";
import { addMenu } from "./menu.js";
import { offerLessonsAtTable } from "./newcomer.js";
import { reportRewinds } from "./rewind.js";
import { showProgress } from "./status.js";
import { noticeStuck } from "./stuck.js";
import { followVisibility } from "./visibility.js";

/**
 * @typedef {object} Options A feature is a function in a file of its own. Its buttons stand in list order.
 * @property {((play: Play) => void)[]} [playing] The features for the game's player.
 * @property {((replay: Replay) => void)[]} [replaying] Those for spectators and for ended games.
 * @property {(feed: Feed) => boolean} [mayPlay] Whether the viewer may move while the game is on.
 */

export const PLAYING = [
  offerHints,
  offerDemonstration,
  offerCollect,
  offerCompany,
  addMenu,
  noticeStuck,
  reportRewinds,
  showProgress,
  magnifyTightPiles,
  offerLessonsAtTable,
  showReactions,
];
export const REPLAYING = [showAnalysis, offerChallenge, offerReactions];

/**
 * Shows a game in `root`, to play or to watch, and changes over when it ends.
 * @param {HTMLElement} root @param {string} id @param {AbortSignal} signal @param {Options} [options]
 */
export async function mountTable(root, id, signal, options = {}) {
  const { playing = PLAYING, replaying = REPLAYING, mayPlay = (feed) => feed.seated } = options;
  const [variants, feed] = await Promise.all([getVariants(), Feed.open(id, signal)]);
  signal.throwIfAborted();
  const variant = variants[feed.view.variant];
  const table = new Table(feed, variant, signal);
  root.replaceChildren(table.element);
  followVisibility(table);
  showCompany(table);

  /** @type {{plays: boolean, controller: AbortController} | undefined} */
  let mode;
  function chooseMode() {
    const plays = feed.live && mayPlay(feed);
    if (mode?.plays === plays) return;
    const justEnded = mode?.plays;
    mode?.controller.abort();
    mode = { plays, controller: within(signal) };
    if (plays) {
      play(table, playing, mode.controller.signal);
      onDevice.set("variant", variant.id);
    } else replay(table, replaying, mode.controller.signal);
    if (!justEnded) return;
    // On a phone, the Resign button may have been far below the board.
    scrollTo(0, 0);
    if (feed.status === "won") celebrate(table);
    if (feed.status === "won" || feed.view.mode === "daily") suggestSavingAtTable(table).catch(() => {});
    /** @type {HTMLElement | null} */ (root.querySelector(".result a"))?.focus({ preventScroll: true });
  }
  function startOver() {
    warn("the server lost the latest moves of this game. This is how it stands now");
    // An analysis, a stuck notice or a place in the replay belonged to the lost history.
    mode?.controller.abort();
    mode = undefined;
  }
  feed.on("change", chooseMode, signal);
  feed.on("lost-history", startOver, signal);
  feed.on(
    "event",
    (frame) => table.paused || announce(describeEvent(variant, feed.frames.at(-2), frame, feed.view)),
    signal,
  );
  chooseMode();
  return table;
}

/** The player now has something to lose. @param {Table} table */
async function suggestSavingAtTable(table) {
  const { suggestSaving } = await import("../account/link.js");
  table.signal.throwIfAborted();
  const suggestion = suggestSaving(() => table.redraw());
  table.add("controls", suggestion);
  table.redraw();
}
