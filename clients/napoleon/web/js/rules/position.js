// What follows from where the cards lie. A position is a variant's piles, which are never changed in place.
/** @import {Piles, Variant} from "../types.js" */
import { HIDDEN, neighbours, rankOf } from "./cards.js";
import { parseMove } from "./notation.js";

/** Carries the top cards of one pile to another. @param {Piles} piles @param {string} from @param {string} to @param {string[]} cards @returns {Piles} */
export const shift = (piles, from, to, cards) => ({
  ...piles,
  [from]: piles[from].slice(0, -cards.length),
  [to]: [...piles[to], ...cards],
});

/** The piles after a move, which is not judged here. A hidden card stays hidden when drawn. @param {Piles} piles @param {string} move */
export function play(piles, move) {
  const { source, target, size } = parseMove(move);
  return shift(piles, source, target, piles[source].slice(-size));
}

/** The piles before the move that was made last. @param {Piles} piles @param {string} move */
export function takeBack(piles, move) {
  const { source, target, size } = parseMove(move);
  return shift(piles, target, source, piles[target].slice(-size));
}

/** How many cards are on the foundations. @param {Variant} variant @param {Piles} piles */
export const cardsHome = (variant, piles) =>
  Object.keys(variant.foundations).reduce((sum, name) => sum + piles[name].length, 0);

/** @param {Variant} variant @param {Piles} piles */
export const isWon = (variant, piles) => cardsHome(variant, piles) === variant.cards;

/** Whether the first card home sets the direction. Such foundations wrap and give nothing back. @param {Variant} variant */
export const choosesDirection = (variant) => !variant.foundations.f1.builds;

/** Null before the choice, and in games that have none to make. @param {Variant} variant @param {Piles} piles @returns {"up" | "down" | null} */
export function directionOf(variant, piles) {
  const begun = Object.keys(variant.foundations).find((name) => piles[name].length > 1);
  if (!begun || !choosesDirection(variant)) return null;
  const [first, second] = piles[begun];
  return (rankOf(first) + 1) % 13 === rankOf(second) ? "up" : "down";
}

/** Whether a pile is a cell that its card could not leave now. @param {Variant} variant @param {Piles} piles @param {string} name */
export function isLocked(variant, piles, name) {
  const lock = variant.locks[name];
  if (!lock) return false;
  const filled = (/** @type {string} */ pile) => piles[pile].length > 0;
  return lock.until === "any" ? lock.piles.every(filled) : lock.piles.some(filled);
}

/** @param {Variant} variant @param {Piles} piles */
export const lockedCells = (variant, piles) =>
  Object.keys(variant.locks).filter((cell) => isLocked(variant, piles, cell));

/** The cards that a row or a foundation builds on `top`, by default its own top card. @param {Variant} variant @param {Piles} piles @param {string} name */
export function wanted(variant, piles, name, top = piles[name].at(-1)) {
  const foundation = variant.foundations[name];
  if (!top) return foundation?.builds ? [(foundation.builds === "up" ? "A" : "K") + foundation.suit] : [];
  if (top === HIDDEN) return [];
  if (!foundation) return neighbours(top, variant.row_steps, variant.rows_wrap);
  const direction = foundation.builds ?? directionOf(variant, piles);
  return neighbours(top, direction ? [direction === "up" ? 1 : -1] : [1, -1], !foundation.builds);
}
