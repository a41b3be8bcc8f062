/** @import {Play} from "../table/playing.js" */
import { toast } from "../../lib/messages.js";
import { settings } from "../../lib/settings.js";
import { DRAW } from "../../rules/notation.js";
import { isWon } from "../../rules/position.js";

/** The Collect button, and collecting after each move for those who have turned it on. @param {Play} play */
export function offerCollect({ table: { variant }, queue, addTool, signal }) {
  addTool({
    key: "c",
    icon: "collect",
    state: () => ({ label: "Collect", title: "Play safe cards home" }),
    action: () => queue.collect() === 0 && toast("no card is safe to collect"),
  });
  const follow = () => settings().autoCollect && !isWon(variant, queue.frame.piles) && queue.collect();
  queue.on("moved", follow, signal);
  // A drawn card is known only from the server's answer.
  queue.on(
    "done",
    ({ command }) =>
      command.type === "move" && command.move === DRAW && !command.automatic && queue.idle && follow(),
    signal,
  );
}
