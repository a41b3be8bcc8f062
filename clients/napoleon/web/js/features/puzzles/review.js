/** @import {Puzzle, AnswerReply, KeptPuzzle} from "../../protocol.js" */
/** @import {PuzzleMoves} from "./moves.js" */
import { describeMove } from "../../game/words.js";
import { sentence } from "../../lib/format.js";
import { button, html, icon, link, switcher, when } from "../../lib/html.js";
import { announce } from "../../lib/messages.js";
import { navigate } from "../../lib/router.js";
import { newKey } from "../../net/connection.js";
import { asPlayer } from "../../net/identity.js";

/** The server's word on an answer. One that was judged offline has no rating. @typedef {Omit<AnswerReply, "id" | "type" | "rating"> & Partial<Pick<AnswerReply, "rating">>} Result */

const LOST = "A card is home, but the solver has proved that no moves win from here.";

/** As the server would, with the lines that came with the puzzle. @param {KeptPuzzle} kept @param {PuzzleMoves} moves @param {string[]} answer @returns {Result} */
export function judgeOffline({ wins, traps, deal, lead_in }, moves, answer) {
  const ending = (/** @type {string[]} */ line) => JSON.stringify(moves.after(line).piles);
  const [solved, trapped] = [wins, traps].map((lines) => lines.map(ending).includes(ending(answer)));
  const [solution, trap] = [solved ? answer : wins[0], trapped ? answer : (traps[0] ?? null)];
  return { solved, trapped, solution, trap, change: null, deal, lead_in, source: null };
}

/** What follows an answer: the verdict, and the solution and the trap to step through. */
export class Review {
  /** @param {Puzzle} puzzle @param {Result} result @param {PuzzleMoves} moves @param {AbortSignal} signal */
  constructor(puzzle, result, moves, signal) {
    this.puzzle = puzzle;
    this.result = result;
    this.moves = moves;
    this.signal = signal;
    this.shown = result.trapped ? "trap" : "solution";
  }

  get line() {
    return (this.shown === "trap" && this.result.trap) || this.result.solution;
  }

  get verdict() {
    const { solved, trapped, trap } = this.result;
    if (solved) return trap ? "Solved, and you avoided the trap." : "Solved.";
    return trapped ? "That is the trap." : "Not solved.";
  }

  /** Says what the board shows. */
  get caption() {
    const { made, frame, variant } = this.moves;
    if (!made.length) return `Step through the ${this.shown}.`;
    if (made.length === this.line.length)
      return this.shown === "trap" ? LOST : "A card is home, and the game can still be won.";
    return sentence(describeMove(variant, made[made.length - 1], frame.event.cards ?? []));
  }

  /** @param {number} count How many of the line's moves to show. */
  go(count) {
    this.moves.show(this.line.slice(0, Math.max(0, count)));
    announce(this.caption);
  }

  async #playFromHere() {
    const { deal, lead_in } = this.result;
    const fields = {
      variant: this.puzzle.variant,
      deal,
      moves: [...lead_in, ...this.moves.made],
      key: newKey(),
    };
    navigate(`/game/${(await asPlayer("new", fields, this.signal)).view.id}`);
  }

  controls() {
    const { solved, trap, rating, change } = this.result;
    const at = this.moves.made.length;
    const signed = change === null ? "not rated" : `${change < 0 ? "−" : "+"}${Math.abs(change)}`;
    const standing = rating
      ? `Your rating: ${rating.value}${rating.provisional ? "?" : ""} (${signed}). This puzzle's: ${this.puzzle.rating}.`
      : "A puzzle that was kept for offline is not rated.";
    const choose = (/** @type {string} */ name) => {
      this.shown = name;
      this.go(0);
    };
    return html`<p class="task">
        <strong>${when(solved, () => icon("check"))}${this.verdict}</strong> ${this.caption}
        <small>${standing}</small>
      </p>
      <div class="actions steps">
        ${button("Step back", () => this.go(at - 1), { icon: "back", class: "icon-only" })}
        ${trap ? switcher({ solution: "Solution", trap: "Trap" }, this.shown, choose) : html`<span>Solution</span>`}
        ${button("Step forward", () => this.go(at + 1), { icon: "forward", class: "icon-only" })}
      </div>
      <div class="actions">
        ${button("Play from here", () => this.#playFromHere())}
        ${link("/puzzle", "Next puzzle", "button primary")}
      </div>`;
  }
}
