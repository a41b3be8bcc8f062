// The foundation moves that can be made for a player without costing the game.
// The page shows a collect before the server makes it, so the moves and their order must be the server's.
/** @import {Piles, Variant} from "../types.js" */
import { rankOf } from "./cards.js";
import { formatMove } from "./notation.js";
import { choosesDirection, directionOf, isLocked, isWon, play, wanted } from "./position.js";

/** The search for a finish gives up where the server's does. */
const MAX_POSITIONS = 3000;

/** The safe moves, followed by all the rest if moves to the foundations alone then win. @param {Variant} variant @param {Piles} piles */
export function collectable(variant, piles) {
  const moves = [];
  for (;;) {
    const step = stepsHome(variant, piles).find(({ card }) => isSafe(variant, piles, card));
    if (!step) break;
    moves.push(step.move);
    piles = play(piles, step.move);
  }
  const rest = mightFinish(variant, piles) && finish(variant, piles, new Set());
  return rest ? [...moves, ...rest] : moves;
}

/** @param {Variant} variant */
const sourcesOf = ({ piles }) =>
  Object.keys(piles).filter((name) => piles[name] !== "foundation" && piles[name] !== "stock");

/** @param {Variant} variant @param {Piles} piles */
function stepsHome(variant, piles) {
  const sources = sourcesOf(variant).filter((name) => !isLocked(variant, piles, name));
  const tops = sources.map((name) => piles[name].at(-1));
  const steps = [];
  for (const target of Object.keys(variant.foundations))
    for (const card of wanted(variant, piles, target))
      for (let at = tops.indexOf(card); at >= 0; at = tops.indexOf(card, at + 1))
        steps.push({ card, target, move: formatMove(sources[at], target) });
  return steps;
}

/** @param {Variant} variant @param {Piles} piles @param {string} card */
function isSafe(variant, piles, card) {
  if (variant.safe_moves === "both-below")
    return Object.entries(variant.foundations).every(
      ([name, { suit }]) => suit !== card[1] || piles[name].length >= rankOf(card),
    );
  return variant.safe_moves === "once-directed" && directionOf(variant, piles) !== null;
}

/** A quick, hopeful test: could the piles be cleared if a foundation never stopped wanting a card? @param {Variant} variant @param {Piles} piles */
function mightFinish(variant, piles) {
  if (piles.stock?.length) return false;
  const foundations = Object.keys(variant.foundations).map((name) => ({
    name,
    wants: wanted(variant, piles, name),
  }));
  const left = sourcesOf(variant).map((name) => [...piles[name]]);
  for (let progress = true; progress;) {
    progress = false;
    for (const pile of left)
      while (pile.length) {
        const card = pile[pile.length - 1];
        const takers = foundations.filter(({ wants }) => wants.includes(card));
        if (!takers.length) break;
        pile.pop();
        progress = true;
        for (const { name, wants } of takers) wants.push(...wanted(variant, piles, name, card));
      }
  }
  return left.every((pile) => !pile.length);
}

/**
 * Searches, because with two decks it matters which twin goes home first, and to which foundation.
 * @param {Variant} variant @param {Piles} piles @param {Set<string>} seen
 * @returns {string[] | null}
 */
function finish(variant, piles, seen) {
  if (isWon(variant, piles)) return [];
  // Cards only go home, and a foundation's cards follow from its top one, so this tells positions apart.
  const key = Object.values(piles)
    .map((pile) => `${pile.length}${pile.at(-1)}`)
    .join();
  if (seen.has(key) || seen.size >= MAX_POSITIONS) return null;
  seen.add(key);
  const steps = stepsHome(variant, piles).sort((a, b) => piles[a.target].length - piles[b.target].length);
  // With one deck and a known direction, no move home can stand in the way of another.
  if (variant.decks === 1 && (directionOf(variant, piles) || !choosesDirection(variant))) steps.splice(1);
  for (const { move } of steps) {
    const after = play(piles, move);
    const rest = (steps.length === 1 || mightFinish(variant, after)) && finish(variant, after, seen);
    if (rest) return [move, ...rest];
  }
  return null;
}
