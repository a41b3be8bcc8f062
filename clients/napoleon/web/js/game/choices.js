// Turns a gesture into one of the legal moves.
/** @import {Piles, Variant} from "../types.js" */
import { parseMove } from "../rules/notation.js";

/** How many cards are lifted by the one `depth` from the top: that many if they can move, else one. @param {string[]} legal @param {string} source @param {number} depth */
export const liftedSize = (legal, source, depth) => (targetsOf(legal, source, depth).length ? depth : 1);

/** @param {string[]} legal @param {string} source */
export const movesFrom = (legal, source) => legal.map(parseMove).filter((move) => move.source === source);

/** @param {string[]} legal @param {string} source @param {number} size */
export const targetsOf = (legal, source, size) =>
  movesFrom(legal, source)
    .filter((move) => move.size === size)
    .map((move) => move.target);

const PREFERENCE = ["foundation", "waste", "row", "empty row", "cell", "heap"];

/**
 * Where a double-click sends a card.
 * @param {Variant} variant @param {Piles} piles @param {string[]} targets
 * @returns {string | undefined}
 */
export function bestTarget(variant, piles, targets) {
  const rank = (/** @type {string} */ name) =>
    PREFERENCE.indexOf(
      variant.piles[name] === "row" && !piles[name].length ? "empty row" : variant.piles[name],
    );
  return targets.toSorted((a, b) => rank(a) - rank(b))[0];
}
