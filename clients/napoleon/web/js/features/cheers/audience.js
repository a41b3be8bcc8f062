/** @import {ReactionPush} from "../../protocol.js" */
/** @import {Play} from "../table/playing.js" */
/** @import {Replay} from "../table/replay.js" */
import { within } from "../../lib/emitter.js";
import { icon, link, when } from "../../lib/html.js";
import { complain } from "../../lib/messages.js";
import { connection } from "../../net/connection.js";

async function load() {
  const reactions = await import("./cheers.js");
  await reactions.loadReactionStyle();
  return reactions;
}

/** Shows the player what spectators send. The code for that is fetched with the first. @param {Play} play */
export function showReactions({ table, signal }) {
  const untilLoaded = within(signal);
  /** @type {ReactionPush[]} */
  const early = [];
  async function begin() {
    const { element, hear } = (await load()).reactionCounts(table.feed.id, signal);
    untilLoaded.abort();
    if (signal.aborted) return;
    early.forEach(hear);
    table.add("overlay", () => element, signal);
    table.redraw();
  }
  // A failure is not worth interrupting the game for.
  connection.on("reaction", (push) => early.push(push) === 1 && begin().catch(() => {}), untilLoaded.signal);
}

/** A spectator's reactions, and the way to the projector. @param {Replay} replay */
export function offerReactions({ table, signal }) {
  const { feed } = table;
  table.add("menu", () => link(`/projector/game/${feed.id}`, [icon("eye"), "Projector"], "button"), signal);
  async function begin() {
    const { reactionBar, reactionCounts } = await load();
    if (signal.aborted) return;
    const { element } = reactionCounts(feed.id, signal);
    table.add("overlay", () => element, signal);
    table.add("controls", () => when(feed.live, () => reactionBar(feed, () => table.redraw())), signal);
    table.redraw();
  }
  if (feed.live) begin().catch(complain);
}
