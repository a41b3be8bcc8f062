/** @import {Replay as Moves} from "../../protocol.js" */
/** @import {Replay} from "../table/replay.js" */
/** @import {Visit} from "../../types.js" */
import { Feed } from "../../game/feed.js";
import { advance } from "../../game/frames.js";
import { getVariants } from "../../net/http.js";
import { replay } from "../table/replay.js";
import { Table } from "../table/table.js";

/** A game that the server does not store. It has no id and no times, and no more events come. */
class Unstored extends Feed {
  /** @param {Moves} game @param {AbortSignal} signal */
  constructor({ variant, deal, player, status, events, players }, signal) {
    super("", signal);
    for (const event of events) this.frames.push(advance(this.latest, event));
    this.status = status;
    Object.assign(this.view, {
      id: "",
      variant,
      deal,
      mode: "casual",
      seats: [],
      former_seats: players,
      player: { id: "", name: player ?? "" },
    });
  }

  get live() {
    return false;
  }
}

/**
 * Makes a record or a solver's line the whole page, to step through.
 * @param {Visit} visit @param {Moves} game @param {((replay: Replay) => void)[]} features
 */
export async function showUnstored({ root, signal }, game, features) {
  const variant = (await getVariants())[game.variant];
  signal.throwIfAborted();
  const table = new Table(new Unstored(game, signal), variant, signal);
  root.replaceChildren(table.element);
  replay(table, features, signal);
}
