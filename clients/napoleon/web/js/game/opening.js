import { complain } from "../lib/messages.js";
import { notFound } from "../lib/router.js";
import { connection } from "../net/connection.js";
import { get, getVariants } from "../net/http.js";
import { Feed } from "./feed.js";
import { CommandQueue } from "./queue.js";
import { isOfflineId, Outbox } from "./saved.js";

/**
 * A game's queue, with its feed and variant. While the server is away, the feed begins as the device's copy.
 * @param {string} id @param {AbortSignal} signal
 */
export async function openGame(id, signal) {
  const feed = new Feed(id, signal);
  const loading = isOfflineId(id) ? null : feed.follow();
  // Its failure is reported below.
  loading?.catch(() => {});
  // After this, the player is known.
  const [variants] = await Promise.all([
    getVariants(),
    Promise.race([connection.ready(), connection.untilAway(signal)]),
  ]);
  const outbox = await Outbox.open(id);
  const { saved } = outbox;
  try {
    await (saved ? Promise.race([loading, connection.untilAway(signal)]) : loading);
    signal.throwIfAborted();
    if (!feed.latest) {
      if (!saved) throw notFound("game on this device");
      feed.restore(saved);
      loading?.catch(complain);
    }
  } catch (error) {
    outbox.lock.abort();
    throw error;
  }
  const queue = new CommandQueue(feed, variants[feed.view.variant], outbox);
  learnStock(queue).catch(() => {});
  return queue;
}

/** So that a casual game's draws show without the server. @param {CommandQueue} queue */
async function learnStock(queue) {
  const { view, latest, live, seated, signal } = queue.feed;
  if (queue.stock || !latest.piles.stock || view.mode !== "casual" || !live || !seated) return;
  queue.stock = (await get(`deals/${view.variant}/${view.deal}`, signal)).piles.stock;
}
