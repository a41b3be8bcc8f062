// Folds events into boards. Events say which cards went where, so only `predict` needs the rules.
/** @import {GameEvent, Piles, Variant} from "../types.js" */
import { HIDDEN } from "../rules/cards.js";
import { parseMove } from "../rules/notation.js";
import { cardsHome, directionOf, lockedCells, play, shift, takeBack } from "../rules/position.js";

/**
 * @typedef {{move: string, seq: number, size: number, rest: Moves} | null} Moves
 *   A stack, whose lower part frames share. `seq` is the event that first made the move, before any redo.
 * @typedef {{event: GameEvent, piles: Piles, locked: string[], direction: string | null,
 *   made: Moves, undone: Moves}} Frame A game just after one event.
 */

export const SEAT_KINDS = ["opened", "joined", "left", "removed"];

/** Whether an event leaves the board as it was, so that a move chosen before it still holds. @param {GameEvent} event */
export const keepsBoard = ({ kind }) => kind === "hinted" || SEAT_KINDS.includes(kind);

/** The number of the move that led to a board. Unlike a game's count of moves, it leaves out those taken back. @param {Frame} frame */
export const moveNumber = ({ made }) => made?.size ?? 0;

/** The moves that lead from the deal to a board. @param {Frame} frame */
export function standingMoves(frame) {
  const moves = [];
  for (let made = frame.made; made; made = made.rest) moves.push(made.move);
  return moves.reverse();
}

/** @param {string} move @param {number} seq @param {Moves} rest */
const stacked = (move, seq, rest) => ({ move, seq, size: (rest?.size ?? 0) + 1, rest });

/** @param {Frame | undefined} before @param {GameEvent} event @returns {Frame} */
export function advance(before, event) {
  const frame = { piles: {}, locked: [], direction: null, made: null, undone: null, ...before, event };
  if (event.piles) frame.piles = event.piles;
  if (event.locked) frame.locked = event.locked;
  if (event.direction !== undefined) frame.direction = event.direction;
  const { kind, move, cards } = event;
  if (!move || !cards) return frame;
  const { source, target } = parseMove(move);
  if (kind === "moved") {
    frame.piles = shift(frame.piles, source, target, cards);
    const redone = frame.undone?.move === move ? frame.undone : null;
    frame.made = stacked(move, (redone ?? event).seq, frame.made);
    frame.undone = redone?.rest ?? null;
  } else if (kind === "undone") {
    frame.piles = shift(frame.piles, target, source, source === "stock" ? [HIDDEN] : cards);
    frame.undone = stacked(move, (frame.made ?? event).seq, frame.undone);
    frame.made = frame.made?.rest ?? null;
  }
  return frame;
}

/**
 * The frame that the server will make of a legal move or its undoing.
 * @param {Variant} variant @param {Frame} frame @param {"moved" | "undone"} kind @param {string} move
 * @param {string[]} [stock] As dealt, if that is known. Otherwise a drawn card stays face down.
 */
export function predict(variant, frame, kind, move, stock) {
  const { source, target, size } = parseMove(move);
  const forward = kind === "moved";
  const piles = (forward ? play : takeBack)(frame.piles, move);
  const drawn = forward && source === "stock" && stock?.[frame.piles.stock.length - 1];
  const { seq, at, moves } = frame.event;
  return advance(frame, {
    seq: seq + 1,
    at,
    kind,
    move,
    cards: drawn ? [drawn] : frame.piles[forward ? source : target].slice(-size),
    home: cardsHome(variant, piles),
    moves: moves + Number(forward),
    locked: lockedCells(variant, piles),
    direction: directionOf(variant, piles),
  });
}
