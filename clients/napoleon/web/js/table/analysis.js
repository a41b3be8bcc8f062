/** @import {Analysis} from "../types.js" */
/** @import {Replay} from "./replay.js" */
import { parseMove } from "../game/frames.js";
import { describeOption } from "../game/words.js";
import { get } from "../net/http.js";
import { sentence } from "../ui/format.js";
import { button, html, when } from "../ui/html.js";

/** Names the move that lost an ended game, and shows the better one. @param {Replay} replay */
export function showAnalysis(replay) {
  const { table, signal } = replay;
  const { feed, board } = table;
  /** @type {Analysis | null} */
  let analysis = null;
  let note = "Looking for the move that lost the game…";
  let asked = false;
  const lost = () => !feed.live && feed.status !== "won";

  async function analyse() {
    if (asked || !lost() || !feed.view.deal) return;
    asked = true;
    try {
      analysis = await get(`games/${feed.id}/analysis`, signal);
    } catch (/** @type {any} */ error) {
      note = sentence(`No analysis: ${error.message}`);
    }
    replay.losing = analysis?.losing_seq ? analysis.losing_seq - 1 : null;
    if (!signal.aborted) table.show(table.frame);
  }
  function suggest() {
    if (analysis?.better_move && replay.shown() + 1 === replay.losing)
      board.suggest(parseMove(analysis.better_move));
  }
  table.on("show", analyse, signal);
  table.on("show", suggest, signal);

  const text = () => (feed.view.deal ? note : "The analysis opens when the contest has closed.");
  const view = () => html`<div class="verdict">${analysis ? verdict(replay, analysis) : text()}</div>`;
  table.add("controls", () => when(lost(), view), signal);
}

/** @param {Replay} replay @param {Analysis} analysis */
function verdict({ table: { feed, variant }, go }, analysis) {
  const { losing_seq, losing_move, better_move, last_winnable_seq, first_lost_seq } = analysis;
  const moveAt = (/** @type {number} */ seq) => feed.frames[seq - 1].event.moves;
  if (losing_seq && losing_move && better_move) {
    const [played, better] = [losing_move, better_move].map((move) =>
      describeOption(variant, feed.frames[losing_seq - 2], move),
    );
    return html`<p>
        <strong>Move ${moveAt(losing_seq)} lost the game:</strong> ${played}. Better: ${better}.
      </p>
      ${button("Show the better move", () => go(losing_seq - 2))}`;
  }
  if (analysis.verdict === "lost") return "This deal could not be won.";
  if (analysis.final_verdict === "winnable") return "The last position could still be won.";
  const bounds = [
    last_winnable_seq &&
      `It could still be won ${last_winnable_seq > 1 ? `after move ${moveAt(last_winnable_seq)}` : "at the deal"}.`,
    first_lost_seq && `It was lost by move ${moveAt(first_lost_seq)}.`,
  ];
  return ["The solver could not find one move that lost this game.", ...bounds].filter(Boolean).join(" ");
}
