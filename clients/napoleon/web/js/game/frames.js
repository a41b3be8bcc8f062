// Folds events into boards. Events say which cards went where, so this needs no rules.
/** @import {GameEvent, Piles} from "../types.js" */

/**
 * @typedef {{move: string, seq: number, rest: Moves} | null} Moves
 *   A stack, whose lower part frames share. `seq` is the event that first made the move, before any redo.
 * @typedef {{event: GameEvent, piles: Piles, locked: string[], direction: string | null,
 *   made: Moves, undone: Moves}} Frame A game just after one event.
 */

export const HIDDEN = "??";

export const SEAT_KINDS = ["opened", "joined", "left", "removed"];

/** Whether an event leaves the board as it was, so that a move chosen before it still holds. @param {GameEvent} event */
export const keepsBoard = ({ kind }) => kind === "hinted" || SEAT_KINDS.includes(kind);

/** @param {string} move */
export function parseMove(move) {
  const [, source, target, size] = /^(\w+)-(\w+?)(?:x(\d+))?$/.exec(move) ?? [];
  return { source, target, size: Number(size ?? 1) };
}

/** @param {string} source @param {string} target @param {number} size */
export const formatMove = (source, target, size) => `${source}-${target}${size > 1 ? `x${size}` : ""}`;

/** @param {Piles} piles @param {string} from @param {string} to @param {string[]} cards */
const shift = (piles, from, to, cards) => ({
  ...piles,
  [from]: piles[from].slice(0, -cards.length),
  [to]: [...piles[to], ...cards],
});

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
    frame.made = { move, seq: (redone ?? event).seq, rest: frame.made };
    frame.undone = redone?.rest ?? null;
  } else if (kind === "undone") {
    frame.piles = shift(frame.piles, target, source, source === "stock" ? [HIDDEN] : cards);
    frame.undone = { move, seq: (frame.made ?? event).seq, rest: frame.undone };
    frame.made = frame.made?.rest ?? null;
  }
  return frame;
}

/** The frame to expect if the server accepts a move or its undoing. @param {Frame} frame @param {"moved" | "undone"} kind @param {string} move */
export function predict(frame, kind, move) {
  const { source, target, size } = parseMove(move);
  const forward = kind === "moved";
  const cards = frame.piles[forward ? source : target].slice(-size);
  const { seq, at, home, moves } = frame.event;
  const homeward = (Number(target[0] === "f") - Number(source[0] === "f")) * (forward ? size : -size);
  const counts = { seq: seq + 1, home: home + homeward, moves: moves + Number(forward) };
  return advance(frame, { ...counts, at, kind, move, cards });
}
