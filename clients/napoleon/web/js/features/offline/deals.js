// The device's stock of winnable deals, and beginning a game on one without the server.
/** @import {Deal} from "../../protocol.js" */
/** @import {Variant} from "../../types.js" */
import { offlineGame, ownGames } from "../../game/saved.js";
import { kept } from "../../lib/device.js";
import { takeLock } from "../../lib/locks.js";
import { onDevice } from "../../lib/storage.js";
import { connection } from "../../net/connection.js";
import { get, getVariants } from "../../net/http.js";
import { HIDDEN } from "../../rules/cards.js";
import { cardsHome, directionOf, lockedCells } from "../../rules/position.js";

const [DEALS_EACH, DEALS_OF_FAVOURITE] = [3, 12];

/** Asks for one deal at a time, and from one tab. Each variant gets its first before any gets its second. */
export async function restock() {
  const lock = await takeLock("restock");
  try {
    const variants = Object.keys(await getVariants());
    for (let wanted = 1; wanted <= DEALS_OF_FAVOURITE; wanted++)
      for (const variant of variants) {
        if (lock.signal.aborted) return;
        if (wanted > DEALS_EACH && variant !== onDevice.get("variant")) continue;
        if ((await kept.all(`deal.${variant}`)).length >= wanted) continue;
        const deal = await get(`deals/${variant}`);
        await kept.set(`deal.${variant}.${deal.deal}`, deal);
      }
  } finally {
    lock.abort();
  }
}

/** @param {string} variant @returns {Promise<Deal | undefined>} */
async function takeFromStock(variant) {
  const [name, deal] = (await kept.all(`deal.${variant}`))[0] ?? [];
  if (name) await kept.remove(name);
  return deal;
}

/** The cards of a casual game that the device holds. @param {string} variant @param {string} deal @returns {Promise<Deal | undefined>} */
async function dealtBefore(variant, deal) {
  for (const { view, events, stock } of await ownGames()) {
    const { piles = {} } = events[0];
    if (view.variant === variant && view.deal === deal && (stock || !piles.stock))
      return { deal, piles: stock ? { ...piles, stock } : piles };
  }
}

/** Gives the game's id, or nothing if the device lacks the cards. @param {Variant} variant @param {string} [number] Without it, a fresh deal. */
export async function beginOffline(variant, number) {
  const dealt = await (number ? dealtBefore(variant.id, number) : takeFromStock(variant.id));
  if (!dealt) return;
  const { stock } = dealt.piles;
  const piles = stock ? { ...dealt.piles, stock: stock.map(() => HIDDEN) } : dealt.piles;
  const board = { piles, locked: lockedCells(variant, piles), direction: directionOf(variant, piles) };
  const first = { seq: 1, at: connection.now(), kind: "dealt", home: cardsHome(variant, piles), moves: 0 };
  const saved = offlineGame({ variant: variant.id, deal: dealt.deal }, { ...first, ...board });
  await kept.set(`game.${saved.id}`, { ...saved, stock });
  return saved.id;
}
