/** @import {Content} from "../../lib/html.js" */
/** @import {Replay} from "../table/replay.js" */
import { complain } from "../../lib/messages.js";

/** Adds what it earned to the result of the player's own attempt at a daily. That code loads only then. @param {Replay} replay */
export function showEarnings(replay) {
  const { table, signal, result } = replay;
  if (!table.feed.view.date || table.feed.live || !table.feed.seated) return;
  /** @type {Content} */
  let earnings = null;
  replay.result = () => [result(), earnings];
  /** @param {Content} latest */
  function draw(latest) {
    earnings = latest;
    table.redraw();
  }
  import("./earnings.js").then(({ followEarnings }) => followEarnings(table, draw, signal)).catch(complain);
}
