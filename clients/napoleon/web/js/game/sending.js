// Requests for a game that may have been played long ago, and by a player whom this device no longer is.
/** @import {Requests, ViewReply} from "../protocol.js" */
/** @import {Fields} from "../types.js" */
/** @import {Step} from "./lines.js" */
/** @import {Saved} from "./saved.js" */
import { sleep } from "../lib/emitter.js";
import { connection } from "../net/connection.js";
import { persist, refusedWith, ServerError } from "../net/errors.js";

/** The most moves that `new` takes. Any others follow it as commands. */
const MOST_MOVES = 1000;

/**
 * Sends only while the socket is that player's, and waits out any rate limit.
 * @template {keyof Requests} T
 * @param {string | null} owner @param {T} type @param {Fields<T>} fields @param {AbortSignal} signal
 */
export async function sendAs(owner, type, fields, signal) {
  const attempt = async () => {
    while (!connection.online || connection.player?.id !== owner) await connection.next("state", signal);
    return connection.request(type, fields);
  };
  for (;;) {
    try {
      return await persist(attempt, signal);
    } catch (error) {
      if (!(error instanceof ServerError) || !refusedWith(error, "rate_limited", "unauthorized")) throw error;
      await sleep(error.retryAfter * 1000);
    }
  }
}

/**
 * Stores a game that was begun offline. If it was stored before, that is the game given.
 * @param {Saved} saved @param {Step[]} line @param {AbortSignal} signal @returns {Promise<ViewReply>}
 */
export async function storeGame(saved, line, signal) {
  const { id: key, owner, view, origin } = saved;
  const moves = line.slice(0, MOST_MOVES).map(({ type, move }) => (type === "undo" ? type : move));
  const fields = { variant: view.variant, deal: view.deal, offline: true, moves, key };
  try {
    return await sendAs(
      owner,
      "new",
      { ...fields, origin: origin ? { game: origin, seq: 1 } : null },
      signal,
    );
  } catch (error) {
    if (!origin || !refusedWith(error, "not_found")) throw error;
    return sendAs(owner, "new", fields, signal);
  }
}
