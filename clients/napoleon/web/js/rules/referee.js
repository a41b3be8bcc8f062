// Judges and lists moves as the server does, and refuses them in its words.
/** @import {Piles, Variant} from "../types.js" */
import { cardName, HIDDEN, neighbours } from "./cards.js";
import { formatMove, parseMove } from "./notation.js";
import { choosesDirection, directionOf, isLocked, isWon, wanted } from "./position.js";

/** The rule that a move breaks, or null if it is legal. @param {Variant} variant @param {Piles} piles @param {string} move */
export function refusal(variant, piles, move) {
  const { source, target, size } = parseMove(move);
  const stranger = [source, target].find((name) => !variant.piles[name]);
  if (stranger) return `${variant.name} has no pile ${stranger}`;
  if (size > longestMove(variant, source, target))
    return variant.runs
      ? "only a run of up to 13 cards, going from row to row, moves as one"
      : "only one card moves at a time";
  if (isWon(variant, piles)) return "the game is already won";
  if (source === target) return "a card cannot move onto its own pile";
  const reason = whyNotTaken(variant, piles, source, size);
  if (reason) return reason;
  if (takerOf(variant, piles, target)(source, piles[source][piles[source].length - size])) return null;
  return whyNotPlaced(variant, piles, source, target);
}

/** Every move that the rules allow. @param {Variant} variant @param {Piles} piles */
export function legalMoves(variant, piles) {
  if (isWon(variant, piles)) return [];
  const names = Object.keys(variant.piles);
  const takers = names.map((target) => ({ target, takes: takerOf(variant, piles, target) }));
  const moves = [];
  for (const source of names)
    for (let size = 1; size <= longestMove(variant, source, source); size++) {
      if (whyNotTaken(variant, piles, source, size)) break;
      const card = piles[source][piles[source].length - size];
      for (const { target, takes } of takers)
        if (target !== source && takes(source, card) && size <= longestMove(variant, source, target))
          moves.push(formatMove(source, target, size));
    }
  return moves;
}

/** The status of a game that was neither resigned nor left to expire. @param {Variant} variant @param {Piles} piles */
export function statusOf(variant, piles) {
  if (isWon(variant, piles)) return "won";
  // A card that was drawn and is not known yet may have a move.
  return legalMoves(variant, piles).length || piles.waste?.at(-1) === HIDDEN ? "playing" : "blocked";
}

/** @param {Variant} variant @param {string} source @param {string} target */
const longestMove = ({ runs, piles }, source, target) =>
  runs && piles[source] === "row" && piles[target] === "row" ? 13 : 1;

/** Why the top cards of a pile cannot leave it, or null. @param {Variant} variant @param {Piles} piles @param {string} source @param {number} size */
function whyNotTaken(variant, piles, source, size) {
  const [pile, kind] = [piles[source], variant.piles[source]];
  if (kind === "stock") return pile.length ? null : "the stock is empty, and there is no redeal";
  if (!pile.length) return `there is no card in that ${kind}`;
  if (pile.at(-1) === HIDDEN) return "that card is not known yet";
  if (size > pile.length) return `that row holds fewer than ${size} cards`;
  if (size > 1 && !isRun(pile.slice(-size)))
    return "cards move together only as a run that descends in one suit";
  if (kind === "foundation" && choosesDirection(variant))
    return "cards never leave the foundations in this game";
  if (isLocked(variant, piles, source))
    return `the cell stays locked until ${variant.locks[source].condition}`;
  return null;
}

/** @param {string[]} cards */
const isRun = (cards) => cards.slice(1).every((card, at) => neighbours(cards[at], [-1], false)[0] === card);

/**
 * A test of whether a pile takes a card from another.
 * @param {Variant} variant @param {Piles} piles @param {string} target
 * @returns {(source: string, card: string) => boolean}
 */
function takerOf(variant, piles, target) {
  const [kind, empty] = [variant.piles[target], !piles[target].length];
  if (kind === "waste") return (source) => source === "stock";
  if (kind === "heap" || (empty && (kind === "row" || kind === "cell")))
    return (source) => source !== "stock";
  if (kind !== "row" && kind !== "foundation") return () => false;
  const cards = wanted(variant, piles, target);
  return (source, card) =>
    cards.includes(card) && source !== "stock" && (kind === "foundation" || variant.piles[source] !== "heap");
}

/** The words for a card that `takerOf` turns down. @param {Variant} variant @param {Piles} piles @param {string} source @param {string} target */
function whyNotPlaced(variant, piles, source, target) {
  const kind = variant.piles[target];
  if (source === "stock") return "the stock only turns its next card onto the waste";
  if (kind === "cell") return "a cell holds only one card";
  if (kind === "waste") return "the waste takes cards only from the stock";
  if (kind !== "row" && kind !== "foundation") return `no card may be put on the ${kind}`;
  const choices = wanted(variant, piles, target)
    .map((card) => `the ${cardName(card)}`)
    .join(" or ");
  if (kind === "row") {
    if (variant.piles[source] === "heap")
      return "a card from the heap goes only to a foundation or an empty row";
    const way = variant.row_steps.length > 1 ? "up or down" : "down";
    const top = cardName(piles[target][piles[target].length - 1]);
    return `rows build ${way} in suit, so the ${top} takes ${choices || "no card"}`;
  }
  if (!choices) return "that foundation is complete";
  const direction = directionOf(variant, piles);
  return direction
    ? `the foundations build ${direction} in this game, so that one needs ${choices}`
    : `that foundation needs ${choices}`;
}
