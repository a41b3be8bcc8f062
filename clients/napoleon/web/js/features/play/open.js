import { openGame } from "../../game/opening.js";
import { describeEvent } from "../../game/words.js";
import { within } from "../../lib/emitter.js";
import { announce, warn } from "../../lib/messages.js";
import { onDevice } from "../../lib/storage.js";
import { suggestSaving } from "../account/link.js";
import { offerCheers, showCheers } from "../cheers/audience.js";
import { showEarnings } from "../dailies/ending.js";
import { showAnalysis } from "../review/analysis.js";
import { play } from "../table/playing.js";
import { replay } from "../table/replay.js";
import { Table } from "../table/table.js";
import { offerCollect } from "./collect.js";
import { offerChallenge, offerCompany, showCompany } from "./company.js";
import { celebrate } from "./confetti.js";
import { offerDemonstration } from "./demonstration.js";
import { offerFinish } from "./finish.js";
import { offerHints } from "./hint.js";
import { magnifyTightPiles } from "./magnifier.js";
import { addMenu } from "./menu.js";
import { offerLessonsAtTable } from "./newcomer.js";
import { followOfflinePlay } from "./offline.js";
import { offerPause } from "./pause.js";
import { reportRewinds } from "./rewind.js";
import { showProgress } from "./status.js";
import { noticeStuck } from "./stuck.js";
import { followVisibility } from "./visibility.js";

/** The features for the game's player. Each is a function in a file of its own, and their buttons stand in this order. */
const PLAYING = [
  offerHints,
  offerDemonstration,
  offerCollect,
  offerCompany,
  offerPause,
  addMenu,
  noticeStuck,
  reportRewinds,
  showProgress,
  followOfflinePlay,
  offerFinish,
  magnifyTightPiles,
  offerLessonsAtTable,
  showCheers,
];
/** The features for spectators and for ended games. */
const REPLAYING = [showAnalysis, offerChallenge, offerCheers, showEarnings];

/**
 * Shows a game in `root`, to play or to watch, and changes over when it ends.
 * @param {HTMLElement} root @param {string} id @param {AbortSignal} signal
 */
export async function mountTable(root, id, signal) {
  const queue = await openGame(id, signal);
  const { feed, variant } = queue;
  const table = new Table(feed, variant, signal);
  root.replaceChildren(table.element);
  followVisibility(table);
  showCompany(table);

  /** @type {{plays: boolean, controller: AbortController} | undefined} */
  let mode;
  function chooseMode() {
    const plays = feed.live && feed.seated;
    if (mode?.plays === plays) return;
    const justEnded = mode?.plays;
    mode?.controller.abort();
    mode = { plays, controller: within(signal) };
    if (plays) {
      play(table, queue, PLAYING, mode.controller.signal);
      onDevice.set("variant", variant.id);
    } else replay(table, REPLAYING, mode.controller.signal);
    if (!justEnded) return;
    // On a phone, the Resign button may have been far below the board.
    scrollTo(0, 0);
    if (feed.status === "won") celebrate(table);
    if (feed.status === "won" || feed.view.mode === "daily") {
      table.add(
        "controls",
        suggestSaving(() => table.redraw()),
      );
      table.redraw();
    }
    /** @type {HTMLElement | null} */ (root.querySelector(".result a"))?.focus({ preventScroll: true });
  }
  function startOver() {
    warn("the server lost the latest moves of this game. This is how it stands now");
    // The mode starts afresh, since its analysis, notices and place in the replay describe moves that are gone.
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
