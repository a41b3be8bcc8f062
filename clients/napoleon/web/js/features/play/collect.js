/** @import {Play} from "../table/playing.js" */
import { parseMove } from "../../game/frames.js";
import { toast } from "../../lib/messages.js";
import { settings } from "../../lib/settings.js";

const COLLECT = /** @type {const} */ ({ type: "collect", activity: "collecting" });

/** The Collect button, and collecting after each move for those who have turned it on. @param {Play} play */
export function offerCollect({ table: { feed, variant }, queue, addTool, signal }) {
  addTool({
    key: "c",
    icon: "collect",
    state: () => ({ label: "Collect", title: "Play safe cards home" }),
    action: () => queue.ask(COLLECT),
  });
  const canGoHome = () => feed.legal.some((move) => variant.piles[parseMove(move).target] === "foundation");
  queue.on(
    "done",
    ({ command, reply }) => {
      if (command.type === "collect" && !command.automatic && !reply.events.length)
        toast("no card is safe to collect");
      if (
        command.type === "move" &&
        !command.automatic &&
        settings().autoCollect &&
        queue.idle &&
        canGoHome()
      )
        queue.ask({ ...COLLECT, automatic: true });
    },
    signal,
  );
}
