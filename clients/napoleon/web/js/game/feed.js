/** @import {Pushes, ResumeReply, ViewReply} from "../protocol.js" */
/** @import {Status, Update, View} from "../types.js" */
/** @import {Frame} from "./frames.js" */
import { Emitter } from "../lib/emitter.js";
import { isLive } from "../lib/format.js";
import { complain } from "../lib/messages.js";
import { connection } from "../net/connection.js";
import { persist } from "../net/errors.js";
import { isMe } from "../net/identity.js";
import { advance, keepsBoard, SEAT_KINDS } from "./frames.js";
import { isOfflineId } from "./saved.js";

/** The feeds that follow their games. @type {Set<Feed>} */
const following = new Set();

/** @param {string} game */
function unwatchUnlessFollowed(game) {
  if (![...following].some(({ id }) => id === game)) connection.tell("unwatch", { game });
}

/** A game as the server has it now, without following it. @param {string} game @param {AbortSignal} signal */
export async function readGame(game, signal) {
  const reply = await connection.insist("watch", { game, after: 0 }, signal);
  unwatchUnlessFollowed(game);
  return /** @type {ResumeReply} */ (reply);
}

/**
 * A game's whole history as the server has it, kept current across reconnections.
 * Emits `change`, `event` for each new frame, and `lost-history` when events that it held are no longer the server's.
 */
export class Feed extends Emitter {
  view = /** @type {View} */ ({});
  /** Frame n follows the event whose `seq` is n + 1. @type {Frame[]} */
  frames = [];
  /** @type {Status} */
  status = "playing";
  #loading = false;

  /** @param {string} id @param {AbortSignal} signal */
  constructor(id, signal) {
    super();
    this.id = id;
    this.signal = signal;
  }

  /** @param {string} id @param {AbortSignal} signal */
  static async open(id, signal) {
    const feed = new Feed(id, signal);
    await feed.follow();
    return feed;
  }

  /** Loads the game, and keeps it current until the signal aborts. */
  async follow() {
    const { id, signal } = this;
    following.add(this);
    signal.addEventListener("abort", () => {
      following.delete(this);
      unwatchUnlessFollowed(id);
    });
    await this.load();
    /** @template {"update" | "reset" | "watchers"} T @param {T} type @param {(push: Pushes[T]) => unknown} handle */
    const listen = (type, handle) => connection.on(type, (push) => push.game === id && handle(push), signal);
    listen("update", (update) => this.absorb(update));
    listen("reset", () => this.load().catch(complain));
    listen("watchers", ({ count }) => {
      this.view.watchers = count;
      this.emit("change");
    });
    connection.on("open", () => this.catchUp(), signal);
  }

  /** Begins from the device's copy of an open game. @param {Pick<import("./saved.js").Saved, "view" | "events">} saved */
  restore({ view, events }) {
    this.view = { ...view, watchers: 0 };
    for (const event of events) this.frames.push(advance(this.latest, event));
  }

  get latest() {
    return this.frames[this.frames.length - 1];
  }

  get live() {
    return isLive(this.status);
  }

  /** Whether the viewer is the game's player, or a guest at its table. */
  get seated() {
    return isOfflineId(this.id) || this.view.seats.some(isMe);
  }

  /** Whether the viewer may resign and invite. A table passes to a guest if its first owner is banned or deleted. */
  get owned() {
    return this.view.seats.findIndex(isMe) === 0;
  }

  /** Whether anything but a hint or a change of seats has happened since that event. @param {number} seq */
  changedAfter(seq) {
    return this.frames.slice(seq).some(({ event }) => !keepsBoard(event));
  }

  /** Reads the game from its first event. This also asks anew whether it is veiled or voided. */
  async load() {
    this.#loading = true;
    const game = this.id;
    const both = async () => {
      await connection.ready();
      this.signal.throwIfAborted();
      return Promise.all([
        /** @type {Promise<ViewReply>} */ (connection.request("watch", { game })),
        /** @type {Promise<ResumeReply>} */ (connection.request("watch", { game, after: 0 })),
      ]);
    };
    const [{ view }, update] = await persist(both, this.signal).finally(() => (this.#loading = false));
    this.view = { ...view, veiled: update.veiled };
    const held = this.latest?.event;
    this.frames = [];
    for (const event of update.events) this.frames.push(advance(this.latest, event));
    this.status = update.status;
    if (update.events.slice(view.seq).some(({ kind }) => SEAT_KINDS.includes(kind)))
      this.#readSeats().catch(complain);
    if (held && this.frames[held.seq - 1]?.event.at !== held.at) this.emit("lost-history");
    this.emit("change");
  }

  /** Reads the events that this feed lacks. */
  async catchUp() {
    const { seq, at } = this.latest.event;
    try {
      const reply = await connection.insist(
        "watch",
        { game: this.id, after: seq, after_at: at },
        this.signal,
      );
      if ("view" in reply || reply.veiled !== this.view.veiled) await this.load();
      else this.absorb(reply);
    } catch (error) {
      complain(error);
    }
  }

  /** Events hold no names, so those come from a fresh view. */
  async #readSeats() {
    const reply = await connection.insist("watch", { game: this.id }, this.signal);
    const { shared, seats, former_seats } = /** @type {ViewReply} */ (reply).view;
    Object.assign(this.view, { shared, seats, former_seats });
    this.emit("change");
  }

  /** @param {Update} update */
  absorb({ events, status }) {
    if (this.#loading) return;
    const held = this.frames.length;
    if (events.length && events[events.length - 1].seq < held) return;
    if (events.length && events[0].seq > held + 1) return void this.catchUp();
    const fresh = events.filter(({ seq }) => seq > held);
    if (fresh.some(({ kind }) => SEAT_KINDS.includes(kind))) this.#readSeats().catch(complain);
    for (const event of fresh) {
      this.frames.push(advance(this.latest, event));
      this.emit("event", this.latest);
    }
    this.status = status;
    this.emit("change");
  }
}
