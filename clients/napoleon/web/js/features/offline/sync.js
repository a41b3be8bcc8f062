import { Feed } from "../../game/feed.js";
import { CommandQueue } from "../../game/queue.js";
import { Outbox } from "../../game/saved.js";
import { getVariants } from "../../net/http.js";

/** Sends a game's unsent commands with no page to show them, unless a tab has them. @param {string} name */
export async function send(name) {
  const variants = await getVariants();
  const outbox = await Outbox.take(name);
  const { saved, lock } = outbox;
  if (!saved || lock.signal.aborted) return lock.abort();
  const feed = new Feed(saved.id, AbortSignal.abort());
  feed.restore(saved);
  new CommandQueue(feed, variants[saved.view.variant], outbox);
}
