/** @import {Play} from "./playing.js" */
/** @import {Table} from "./table.js" */
import { parseMove } from "../game/frames.js";
import { describeOption } from "../game/words.js";
import { toast } from "../ui/messages.js";

/** The Hint button of a casual game, which also calls a search off. @param {Play} play */
export function offerHints({ table, queue, addTool, signal }) {
  if (table.feed.view.mode !== "casual") return;
  const searching = () => queue.request?.type === "hint";
  addTool({
    key: "h",
    icon: "hint",
    state: () => (searching() ? { label: "Stop", title: "Stop looking for a hint" } : { label: "Hint" }),
    action: () =>
      searching()
        ? queue.callOff()
        : queue.ask({ type: "hint", activity: "looking for a hint", optional: true }),
  });
  queue.on("done", ({ command, reply }) => command.type === "hint" && showHint(table, reply), signal);
}

/** @param {Table} table @param {{verdict: string, move: string | null}} hint */
function showHint({ board, variant, feed }, { verdict, move }) {
  if (move) {
    board.suggest(parseMove(move));
    toast(`Hint: ${describeOption(variant, feed.latest, move)}`);
  } else if (verdict !== "lost") toast("the solver could not tell in time whether this can be won");
  else if (feed.latest.made) toast("this position cannot be won. Undo some moves and ask again");
  else toast("this deal cannot be won");
}
