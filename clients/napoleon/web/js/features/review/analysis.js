/** @import {Replay} from "../table/replay.js" */
import { complain } from "../../lib/messages.js";
import { get } from "../../net/http.js";

/** Loads the review once a game has ended, which keeps it out of a game's first load. @param {Replay} replay */
export function showAnalysis(replay) {
  const { table, signal } = replay;
  const { feed } = table;
  let loaded = false;
  async function load() {
    if (loaded || feed.live) return;
    loaded = true;
    const { review } = await import("./review.js");
    if (!signal.aborted) review(replay, () => get(`games/${feed.id}/analysis`, signal));
  }
  table.on("show", () => load().catch(complain), signal);
}
