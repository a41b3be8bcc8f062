/** @import {HintReply} from "../../protocol.js" */
/** @import {Play} from "../table/playing.js" */
/** @import {Table} from "../table/table.js" */
import { describeOption } from "../../game/words.js";
import { toast } from "../../lib/messages.js";
import { parseMove } from "../../rules/notation.js";

const HINT = /** @type {const} */ ({ type: "hint", activity: "looking for a hint", optional: true });

/** The Hint button of a casual game, which also calls a search off. @param {Play} play */
export function offerHints({ table, queue, addTool, signal }) {
  if (table.feed.view.mode !== "casual") return;
  const searching = () => queue.request?.activity === HINT.activity;
  addTool({
    key: "h",
    icon: "hint",
    state: () => (searching() ? { label: "Stop", title: "Stop looking for a hint" } : { label: "Hint" }),
    action: () => (searching() ? queue.callOff() : queue.ask(HINT)),
  });
  queue.on(
    "done",
    ({ command, reply }) => {
      // A position that is lost gets a lasting notice instead.
      if (command.type === "hint" && reply.verdict === "unknown")
        toast("the solver could not tell in time whether this can be won");
      else if (command.activity === HINT.activity && reply.move) toast(lightHint(table, reply));
    },
    signal,
  );
}

/** Lights a hint's move, and gives it in words with its reason. @param {Table} table @param {HintReply} hint */
export function lightHint({ board, variant, feed }, { move, reason }) {
  if (!move) return "";
  board.suggest(parseMove(move));
  return `Hint: ${describeOption(variant, feed.latest, move)}. ${reason ?? ""}`.trim();
}
