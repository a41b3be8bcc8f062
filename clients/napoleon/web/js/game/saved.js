// The games that this device holds. `game.ID` is a copy of an open game, to resume without the server.
// `unsent.NAME` is such a copy with commands that the server has yet to store, and is written only under its lock.
/** @import {GameEvent, View} from "../types.js" */
/** @import {Queued} from "./queue.js" */
import { kept } from "../lib/device.js";
import { Emitter } from "../lib/emitter.js";
import { takeLock } from "../lib/locks.js";
import { connection } from "../net/connection.js";

/**
 * @typedef {object} Saved
 * @property {string} id The game's, or else one from `offlineId`.
 * @property {string | null} owner The player's id. Null until a visitor has become a player.
 * @property {View} view Its `id` is empty for a game that the server does not have. Its figures count the commands in.
 * @property {GameEvent[]} events Those that the commands follow.
 * @property {Queued[]} commands
 * @property {string[]} [stock] As dealt. Never a contest's.
 * @property {string} [origin] The game that this line has parted from.
 * @property {string} [storedAs] The id that the server has given to a game begun offline.
 */

const MOST_COPIES = 30;

/** Emits `unsent` when there is a game to send that no queue has. */
export const savedGames = new Emitter();

export const newName = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(10)), (byte) => byte.toString(16).padStart(2, "0")).join(
    "",
  );

/** It is also the key of the game's `new`, so that the server stores it once. */
export const offlineId = (name = newName()) => `offline-${name}`;

/** @param {string} id */
export const isOfflineId = (id) => id.startsWith("offline-");

/** Whether the present player, or visitor, may see it and send it. @param {Saved} saved */
export const isOwn = ({ owner }) => !owner || owner === connection.player?.id;

/** Everyone's, newest first. @param {"game" | "unsent"} kind @returns {Promise<[name: string, saved: Saved][]>} */
export const allSaved = async (kind) => (await kept.all(kind)).sort(([, a], [, b]) => b.view.at - a.view.at);

/** The present player's games, each once, those with unsent moves first. */
export async function ownGames() {
  const all = (await Promise.all([allSaved("unsent"), allSaved("game")])).flat().map(([, saved]) => saved);
  const own = all.filter((saved) => isOwn(saved) && !saved.storedAs);
  return own.filter(({ id }, at) => own.findIndex((other) => other.id === id) === at);
}

export async function dropOldCopies() {
  for (const [name] of (await allSaved("game")).slice(MOST_COPIES)) await kept.remove(name);
}

/** A game that the server does not have yet. @param {Pick<View, "variant" | "deal">} dealt @param {GameEvent} deal @returns {Saved} */
export function offlineGame({ variant, deal }, { piles = {}, locked, direction, home }) {
  const at = connection.now();
  const player = connection.player ?? { id: "", name: "", bot: false };
  const figures = { status: "playing", home, moves: 0, started_at: at, at };
  const view = { id: "", variant, deal, mode: "casual", offline: true, player, seats: [player], ...figures };
  return {
    id: offlineId(),
    owner: connection.player?.id ?? null,
    view: /** @type {View} */ (/** @type {unknown} */ ({ ...view, former_seats: [] })),
    events: [{ seq: 1, at, kind: "dealt", home, moves: 0, piles, locked, direction }],
    commands: [],
  };
}

/** One tab's right to write a game's unsent commands, for as long as `lock` has not aborted. */
export class Outbox {
  /** @param {string} name @param {AbortController} lock @param {Saved | undefined} saved */
  constructor(name, lock, saved) {
    this.name = name;
    this.lock = lock;
    this.saved = saved;
  }

  /** @param {string} name @param {{steal?: boolean}} [options] */
  static async take(name, options) {
    const lock = await takeLock(name, options);
    return new Outbox(name, lock, await kept.get(name));
  }

  /** For a game that is being opened. Its unsent commands come here from whichever tab has them. @param {string} id */
  static async open(id) {
    const [name] = (await allSaved("unsent")).find(([, saved]) => saved.id === id && isOwn(saved)) ?? [];
    const outbox = await Outbox.take(name ?? `unsent.${newName()}`, { steal: true });
    const saved = outbox.saved ?? (await kept.get(`game.${id}`));
    outbox.saved = saved && isOwn(saved) ? saved : undefined;
    return outbox;
  }

  /** @param {Saved} saved @param {boolean} open Whether there is a game to resume. */
  async write(saved, open) {
    if (this.lock.signal.aborted) return;
    if (saved.commands.length) return kept.set(this.name, saved);
    const copy = `game.${saved.id}`;
    await Promise.all([open ? kept.set(copy, saved) : kept.remove(copy), kept.remove(this.name)]);
  }
}
