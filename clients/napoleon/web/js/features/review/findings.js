// An analysis in words, with buttons that lead to the boards it speaks of.
/** @import {Detour} from "../../protocol.js" */
/** @import {Analysis} from "../../types.js" */
/** @import {Replay} from "../table/replay.js" */
import { moveNumber } from "../../game/frames.js";
import { describeOption } from "../../game/words.js";
import { count } from "../../lib/format.js";
import { button, html, when } from "../../lib/html.js";

/** The number of the move that an event made. @param {Replay} replay @param {number} seq */
const moveAt = ({ table }, seq) => moveNumber(table.feed.frames[seq - 1]);

/** On a phone, the findings may be a screen away from the board. @param {Replay} replay @param {number} index */
export function showBoard({ table, go }, index) {
  go(index);
  table.board.element.scrollIntoView({ block: "nearest" });
}

/** @param {number} moves @param {number} par */
export function againstPar(moves, par) {
  const gap = moves === par ? "level with" : `${Math.abs(moves - par)} ${moves > par ? "over" : "under"}`;
  return `${count(moves, "move")}, ${gap} the par of ${par}.`;
}

/** @param {Replay} replay @param {Analysis} analysis @param {() => void} followWin */
export function describeLoss(replay, analysis, followWin) {
  const { losing_seq, better_move, line_events } = analysis;
  return html`<p>${verdict(replay, analysis)}</p>
    ${when(
      line_events.length,
      () =>
        html`<div class="actions">
          ${when(losing_seq && better_move, () => button("Show the better move", () => showBoard(replay, Number(losing_seq) - 2)))}
          ${button("Show a win", followWin)}
        </div>`,
    )}`;
}

/** @param {Replay} replay @param {Analysis} analysis */
function verdict(replay, analysis) {
  const { feed, variant } = replay.table;
  const { losing_seq, losing_move, better_move, last_winnable_seq, first_lost_seq } = analysis;
  if (losing_seq && losing_move && better_move) {
    const [played, better] = [losing_move, better_move].map((move) =>
      describeOption(variant, feed.frames[losing_seq - 2], move),
    );
    return html`<strong>Move ${moveAt(replay, losing_seq)} lost the game:</strong> ${played}. Better:
      ${better}.`;
  }
  if (analysis.verdict === "lost") return "This deal could not be won.";
  if (analysis.final_verdict === "winnable") return "The last position could still be won.";
  const bounds = [
    last_winnable_seq &&
      `It could still be won ${last_winnable_seq > 1 ? `after move ${moveAt(replay, last_winnable_seq)}` : "at the deal"}.`,
    first_lost_seq && `It was lost by move ${moveAt(replay, first_lost_seq)}.`,
  ];
  return ["The solver could not find one move that lost this game.", ...bounds].filter(Boolean).join(" ");
}

/** @param {Replay} replay @param {Analysis} analysis */
export function describeWin(replay, { moves, par, taken_back, detours }) {
  /** @param {Detour} detour */
  function stretch({ first_seq, last_seq, instead }) {
    const shorter = instead.length ? `${instead.length} would do` : "not needed";
    const label = `Moves ${moveAt(replay, first_seq)} to ${moveAt(replay, last_seq)}: ${shorter}`;
    return html`<li>${button(label, () => showBoard(replay, first_seq - 2))}</li>`;
  }
  const spare = detours.reduce((sum, { saves }) => sum + saves, 0);
  return html`<p>
      ${moves && par ? againstPar(moves, par) : ""}
      ${taken_back ? `The count includes ${count(taken_back, "move")} taken back.` : ""}
    </p>
    ${when(
      spare,
      () =>
        html`<details>
          <summary>${count(spare, "move")} could have been left out</summary>
          <ul>
            ${detours.map(stretch)}
          </ul>
        </details>`,
    )}`;
}
