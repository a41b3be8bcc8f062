/** @import {Play} from "../table/playing.js" */
/** @import {Replay} from "../table/replay.js" */
import { icon, link, when } from "../../lib/html.js";
import { cheerBar, cheerCounts } from "./cheers.js";

/** Shows spectators' cheers over the board. @param {Play | Replay} mode */
export function showCheers({ table, signal }) {
  const counts = cheerCounts(table.feed.id, signal);
  table.add("overlay", () => counts, signal);
}

/** A spectator's cheers, and the way to the projector. @param {Replay} replay */
export function offerCheers(replay) {
  const { table, signal } = replay;
  const { feed } = table;
  table.add(
    "menu",
    () => link(`/projector/game/${feed.id}`, [icon("eye"), "Projector"], "button not-on-phones"),
    signal,
  );
  table.add("controls", () => when(feed.live, () => cheerBar(feed, () => table.redraw())), signal);
  if (feed.live) showCheers(replay);
}
