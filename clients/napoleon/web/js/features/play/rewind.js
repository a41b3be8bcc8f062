/** @import {Play} from "../table/playing.js" */
/** @import {CommandQueue} from "../../game/queue.js" */
/** @import {RewindReply} from "../../protocol.js" */
import { count } from "../../lib/format.js";
import { button } from "../../lib/html.js";
import { toast } from "../../lib/messages.js";
import { lightHint } from "./hint.js";

/** @param {CommandQueue} queue */
export const rewindButton = (queue) =>
  button("Go back to where it can be won", () =>
    queue.ask({ type: "rewind", activity: "finding the way back" }),
  );

/** Says how many moves a rewind took back, and what to play there. @param {Play} play */
export function reportRewinds({ table, queue, signal }) {
  /** @param {RewindReply} reply */
  function report(reply) {
    if (!reply.move)
      return toast(
        reply.verdict === "lost"
          ? "no earlier position is known to be winnable. Try another deal"
          : "the solver found no winnable position in time",
      );
    const where = reply.undone
      ? `went back ${count(reply.undone, "move")}. It can be won from here`
      : "this can still be won";
    toast(`${where}. ${lightHint(table, reply)}`);
    // The rewind button had the focus, and has gone with its notice.
    table.board.element.querySelector(".hinted")?.parentElement?.focus({ preventScroll: true });
  }
  queue.on("done", ({ command, reply }) => command.type === "rewind" && report(reply), signal);
}
