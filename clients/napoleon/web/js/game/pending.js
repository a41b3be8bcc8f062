// What the player sees: a confirmed frame, with the pending commands folded through the rules.
/** @import {Variant} from "../types.js" */
/** @import {Frame} from "./frames.js" */
import { refusal } from "../rules/referee.js";
import { predict } from "./frames.js";

/**
 * @typedef {object} Pending Plain data, so that it can be stored.
 * @property {string} type "move", "undo", "collect", or a request that shows nothing.
 * @property {string} [move] The move to make or to take back.
 * @property {string[]} [moves] Those of a collect.
 *
 * @typedef {{first: number, last: number}} Span The events of one collect, by `seq`.
 */

/** @param {Pending} command */
export const movesOf = ({ move, moves = [] }) => (move ? [move] : moves);

/**
 * Stops at a move that the rules refuse, since the later ones were meant for another board.
 * @param {Variant} variant @param {Frame} frame @param {Pending[]} commands @param {string[]} [stock] As dealt.
 */
export function foldPending(variant, frame, commands, stock) {
  /** @type {Span[]} */
  const collects = [];
  for (const command of commands) {
    const [undo, first] = [command.type === "undo", frame.event.seq + 1];
    for (const move of movesOf(command)) {
      if (undo ? frame.made?.move !== move : refusal(variant, frame.piles, move)) return { frame, collects };
      frame = predict(variant, frame, undo ? "undone" : "moved", move, stock);
    }
    if (command.moves) collects.push({ first, last: frame.event.seq });
  }
  return { frame, collects };
}
