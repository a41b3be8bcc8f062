/** @import {Player} from "../types.js" */
import { connection } from "./connection.js";

/**
 * Keeps the names that a page has read true after a rename or a deletion, by changing them in place.
 * Gives a function to call when more players may be shown.
 * @param {() => Player[]} shown @param {() => unknown} redraw @param {AbortSignal} signal
 */
export function followNames(shown, redraw, signal) {
  const followed = new Set();
  /** @param {{player: Player}} news */
  function accept({ player }) {
    const stale = shown().filter(({ id, name }) => id === player.id && name !== player.name);
    for (const each of stale) each.name = player.name;
    if (stale.length) redraw();
  }
  function follow() {
    for (const { id } of shown()) {
      // A game is shown even if its player's stream has been lost.
      if (!followed.has(id)) connection.follow("player", { player: id }, accept, signal).catch(() => {});
      followed.add(id);
    }
  }
  follow();
  return follow;
}
