/** @import {Frame} from "../../game/frames.js" */
/** @import {Puzzle} from "../../protocol.js" */
/** @import {Variant} from "../../types.js" */
import { advance, predict } from "../../game/frames.js";
import { describeRefusal } from "../../game/words.js";
import { Emitter } from "../../lib/emitter.js";
import { cardsHome } from "../../rules/position.js";
import { legalMoves, refusal } from "../../rules/referee.js";

/**
 * Takes a hand's moves in a puzzle, as the command queue does in a game.
 * Emits `change`, `moved` after one of the player's own moves, and `refused` with a reason.
 */
export class PuzzleMoves extends Emitter {
  /** The moves that lead to the board that is shown. @type {string[]} */
  made = [];
  /** Once the answer is in, the board only shows lines. */
  closed = false;

  /** @param {Puzzle} puzzle @param {Variant} variant */
  constructor({ board }, variant) {
    super();
    this.variant = variant;
    const home = cardsHome(variant, board.piles);
    this.start = advance(undefined, { ...board, seq: 1, at: 0, kind: "dealt", home, moves: 0 });
    /** @type {Frame} */
    this.frame = this.start;
  }

  get feed() {
    return { latest: this.frame };
  }

  get legal() {
    return this.closed ? [] : legalMoves(this.variant, this.frame.piles);
  }

  /** @param {string} move */
  move(move) {
    const rule = refusal(this.variant, this.frame.piles, move);
    if (rule || this.closed) return this.refuse(describeRefusal(this.variant, this.frame, move, rule ?? ""));
    this.show([...this.made, move]);
    this.emit("moved");
    return true;
  }

  /** @param {string} reason */
  refuse(reason) {
    this.emit("refused", this.closed ? "this puzzle is answered. Choose Play from here to go on" : reason);
    return false;
  }

  /** @param {string[]} moves */
  show(moves) {
    this.made = moves;
    this.frame = this.after(moves);
    this.emit("change");
  }

  /** @param {string[]} moves */
  after(moves) {
    return moves.reduce((frame, move) => predict(this.variant, frame, "moved", move), this.start);
  }
}
