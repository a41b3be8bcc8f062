// The game that both peers host: 52 cards in eight piles, and a top card may go to any other pile.
// It is far cheaper than real rules, which favours the peers.

export const PILES = 8;

/** @returns {number[][]} */
export function deal() {
  const piles = Array.from({ length: PILES }, () => []);
  for (let card = 0; card < 52; card++) piles[card % PILES].push(card);
  return piles;
}

/**
 * @param {unknown} from
 * @param {unknown} to
 * @param {(pile: number) => number} heightOf
 */
export function isLegal(from, to, heightOf) {
  const isPile = (pile) => Number.isInteger(pile) && pile >= 0 && pile < PILES;
  return isPile(from) && isPile(to) && from !== to && heightOf(from) > 0;
}
