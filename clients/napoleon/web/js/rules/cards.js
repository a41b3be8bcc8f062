// A card is its name on the wire: a rank and a suit, such as "TH".

export const HIDDEN = "??";
export const RANKS = "A23456789TJQK";

/** @type {Record<string, string>} */
const RANK_NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
/** @type {Record<string, string>} */
export const SUIT_NAMES = { C: "clubs", S: "spades", H: "hearts", D: "diamonds" };

/** From 0 for an ace to 12 for a king. @param {string} card */
export const rankOf = (card) => RANKS.indexOf(card[0]);

/** @param {string} card */
export const rankName = (card) => RANK_NAMES[card[0]] ?? card[0];

/** @param {string} card */
export const cardName = (card) =>
  card === HIDDEN ? "face-down card" : `${rankName(card)} of ${SUIT_NAMES[card[1]]}`;

/** The cards of the same suit that lie `steps` ranks away. @param {string} card @param {number[]} steps @param {boolean} wrap */
export function neighbours(card, steps, wrap) {
  return steps
    .map((step) => rankOf(card) + step)
    .filter((rank) => wrap || RANKS[rank])
    .map((rank) => RANKS[(rank + 13) % 13] + card[1]);
}
