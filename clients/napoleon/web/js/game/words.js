// Cards, piles and events in words, for captions and screen readers.
/** @import {Variant, View} from "../types.js" */
/** @import {Frame} from "./frames.js" */
import { capital, count, sentence, STATUS } from "../lib/format.js";
import { cardName, HIDDEN, SUIT_NAMES } from "../rules/cards.js";
import { parseMove } from "../rules/notation.js";

/** @param {Variant} variant @param {string[]} kinds */
export const pilesOf = (variant, ...kinds) =>
  Object.keys(variant.piles).filter((name) => kinds.includes(variant.piles[name]));

/** Such as "row 3" or "heap". @param {Variant} variant @param {string} name */
export function pileName(variant, name) {
  const kind = variant.piles[name];
  return pilesOf(variant, kind).length > 1 ? `${kind} ${name.slice(1)}` : kind;
}

/** @param {Variant} variant @param {Frame} frame @param {string} name */
export function describePile(variant, frame, name) {
  const cards = frame.piles[name];
  const foundation = variant.foundations[name];
  const parts = [capital(pileName(variant, name))];
  if (foundation)
    parts.push(
      SUIT_NAMES[foundation.suit],
      `building ${foundation.builds ?? frame.direction ?? "up or down"}`,
    );
  if (frame.locked.includes(name)) parts.push(`locked until ${variant.locks[name].condition}`);
  const [top, ...under] = cards.toReversed().map(cardName);
  if (!top) parts.push("empty");
  else if (cards[0] === HIDDEN) parts.push(count(cards.length, "card"));
  else parts.push(under.length && !foundation ? `${top}, on ${under.join(", ")}` : top);
  return parts.join(", ");
}

/** @param {Variant} variant @param {string} move @param {string[]} cards */
export function describeMove(variant, move, cards) {
  const { source, target } = parseMove(move);
  if (variant.piles[source] === "stock")
    return cards[0] === HIDDEN ? "draw from the stock" : `drew the ${cardName(cards[0])}`;
  const run = cards.length > 1 ? ` and ${cards.length - 1} more` : "";
  return `${cardName(cards[0])}${run} from ${pileName(variant, source)} to ${pileName(variant, target)}`;
}

/** A move that has not been made. @param {Variant} variant @param {Frame} frame @param {string} move */
export function describeOption(variant, frame, move) {
  const { source, size } = parseMove(move);
  return describeMove(variant, move, frame.piles[source].slice(-size));
}

/** @param {Variant} variant @param {Frame} frame @param {string} move @param {string} rule The one that it breaks. */
export function describeRefusal(variant, frame, move, rule) {
  const { source, target, size } = parseMove(move);
  const card = cardName(frame.piles[source].at(-size) ?? HIDDEN);
  return `the ${card} cannot go to ${pileName(variant, target)}. ${sentence(rule)}`;
}

/** The marks around it keep a right-to-left name from reordering its sentence. @param {View} view @param {string} id */
export function nameOf({ seats, former_seats }, id) {
  const player = [...seats, ...former_seats].find((player) => player.id === id);
  return player ? `\u2068${player.name}\u2069` : "A guest";
}

/** @type {Record<string, string>} */
const SEAT_NEWS = {
  opened: "opened the table",
  joined: "joined the table",
  left: "left the table",
  removed: "was removed from the table",
};

/**
 * What led from one frame to the next, and at a shared table who did it.
 * @param {Variant} variant @param {Frame | undefined} before @param {Frame} frame @param {View} [view] For the names.
 */
export function describeEvent(variant, before, frame, view) {
  const { kind, by, player, outcome } = frame.event;
  const text = describeChange(variant, before, frame);
  if (!view || !by || !before || outcome) return text;
  return kind in SEAT_NEWS
    ? `${nameOf(view, player ?? by)} ${SEAT_NEWS[kind]}.`
    : `${nameOf(view, by)}: ${text}`;
}

/** @param {Variant} variant @param {Frame | undefined} before @param {Frame} frame */
function describeChange(variant, before, frame) {
  const { kind, move, cards, outcome, home } = frame.event;
  if (!before) return "The deal.";
  if (outcome) return `${STATUS[outcome]}, with ${count(home, "card")} home.`;
  if (kind === "hinted") return "Asked for a hint.";
  if (!move || !cards) return "";
  const parts = [(kind === "undone" ? "took back: " : "") + describeMove(variant, move, cards)];
  for (const cell of Object.keys(variant.locks)) {
    const locked = frame.locked.includes(cell);
    if (locked !== before.locked.includes(cell))
      parts.push(`${pileName(variant, cell)} is ${locked ? "locked" : "unlocked"}`);
  }
  if (frame.direction !== before.direction) {
    parts.push(frame.direction ? `the foundations build ${frame.direction}` : "the direction is open again");
  }
  return parts.map((part) => `${capital(part)}.`).join(" ");
}

/** The conditions of the locks that hold, in a line or two. @param {Variant} variant @param {string[]} locked */
export function describeLocks(variant, locked) {
  const conditions = new Set(locked.map((cell) => variant.locks[cell].condition));
  if (conditions.size > 2) {
    const kind = variant.piles[variant.locks[locked[0]].piles[0]];
    return [`Cells are locked until their own ${kind}s are empty`];
  }
  return [...conditions].map((condition) => {
    const cells = locked.filter((cell) => variant.locks[cell].condition === condition);
    return `${cells.length > 1 ? "Cells" : capital(pileName(variant, cells[0]))} locked until ${condition}`;
  });
}
