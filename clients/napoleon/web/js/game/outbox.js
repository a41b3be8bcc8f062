/** @import {Variant} from "../types.js" */
/** @import {Feed} from "./feed.js" */
/** @import {Frame} from "./frames.js" */
import { connection, newKey } from "../net/connection.js";
import { Emitter } from "../ui/emitter.js";
import { inTab } from "../ui/storage.js";
import { bestTarget, liftedSize, targetsOf } from "./choices.js";
import { foresee, HIDDEN, parseMove, spellMove } from "./frames.js";
import { cardName } from "./words.js";

/**
 * @typedef {object} Command
 * @property {"move" | "undo" | "collect" | "hint" | "resign"} type
 * @property {string} key
 * @property {number} [seq] Fixed at the first sending, so that every repeat is a retry.
 * @property {string} [move] The move to make or to take back.
 * @property {Gesture} [gesture] A move that waits for the legal moves to say what it means.
 * @property {string} [card] The top card of the source, as the player saw it.
 * @property {boolean} [doomed] Known to be illegal, and sent only to learn why.
 * @property {boolean} [automatic]
 *
 * @typedef {{source: string, target?: string, depth: number}} Gesture Without a target: to the best place.
 */

const MOVED_ON = "the game had moved on elsewhere, so that was not played";

/** An outbox works on after its page is left, until the game is opened again. @type {Map<string, Outbox>} */
const busy = new Map();

/**
 * The player's commands on their way to the server, one at a time. They outlive a reload.
 * The screen is always the server's frame plus this queue, so a refusal rolls back by leaving it.
 * Emits `change`, `refused` with a reason, and `done` with a command and its reply.
 */
export class Outbox extends Emitter {
  /** @type {Command[]} */
  #queue;
  #sending = false;

  /** @param {Feed} feed @param {Variant} variant */
  constructor(feed, variant) {
    super();
    this.feed = feed;
    this.variant = variant;
    this.#queue = inTab.get(`outbox.${feed.id}`) ?? [];
    queueMicrotask(() => this.#drain());
  }

  get idle() {
    return !this.#queue.length;
  }

  /** What the player sees. */
  get frame() {
    let frame = this.feed.latest;
    for (const command of this.#queue) {
      // The game has passed this command's place: it is in the feed already, or will be refused.
      const overtaken = command.seq !== undefined && command.seq !== this.feed.frames.length;
      if (overtaken || command.doomed || !command.move || !fits(command, frame)) continue;
      frame = foresee(frame, command.type === "move" ? "moved" : "undone", command.move);
    }
    return frame;
  }

  /** The legal moves of `frame`, or null while the server has yet to tell them. */
  get legal() {
    return this.frame === this.feed.latest ? this.feed.legal : null;
  }

  /** @param {Gesture} gesture */
  play(gesture) {
    const { source, target, depth } = gesture;
    const card = this.frame.piles[source].at(-1);
    if (target && depth === 1) this.#add({ type: "move", move: spellMove(source, target, 1), card });
    else this.#add({ type: "move", gesture, card });
  }

  undo() {
    // Behind a command whose effect is unknown, this takes back whatever turns out to be last.
    const unforeseen = this.#queue.some((command) => !command.move);
    const move = unforeseen ? undefined : this.frame.made?.move;
    if (move || unforeseen) this.#add({ type: "undo", move });
  }

  redo() {
    const { undone, piles } = this.frame;
    if (undone)
      this.#add({ type: "move", move: undone.move, card: piles[parseMove(undone.move).source].at(-1) });
  }

  /** @param {"collect" | "hint" | "resign"} type */
  send(type, automatic = false) {
    if (this.#queue.at(-1)?.type !== type) this.#add({ type, automatic });
  }

  /** @param {Omit<Command, "key">} command */
  #add(command) {
    this.#queue.push({ ...command, key: newKey() });
    if (this.#sending) this.#changed();
    else this.#drain();
  }

  #changed() {
    inTab.set(`outbox.${this.feed.id}`, this.idle ? null : this.#queue);
    this.emit("change");
  }

  async #drain() {
    if (this.#sending) return;
    this.#sending = true;
    const { id } = this.feed;
    busy.set(id, this);
    while (this.#queue.length) {
      const command = this.#queue[0];
      try {
        if (command.seq === undefined) this.#prepare(command);
        this.#changed();
        const { type, seq, key } = command;
        const move = type === "move" ? command.move : undefined;
        // Leaving the page does not stop this: moves that were shown must arrive.
        const reply = await connection.insist(type, { game: id, seq, key, move });
        if (busy.get(id) !== this) return;
        this.#queue.shift();
        // If more has happened than this one step, the commands behind it were meant for another board.
        const interrupted =
          command.move && Math.max(this.feed.frames.length, reply.events.at(-1).seq) > Number(seq) + 1;
        if (interrupted && this.#queue.splice(0).length && reply.status !== "won")
          this.emit("refused", MOVED_ON);
        this.feed.absorb(reply);
        this.emit("done", { command, reply });
      } catch (/** @type {any} */ error) {
        if (busy.get(id) !== this) return;
        this.#refuse(command, error);
      }
    }
    busy.delete(id);
    this.#sending = false;
    this.#changed();
  }

  /** Settles a command against the server's latest frame, which it is now next to follow. @param {Command} command */
  #prepare(command) {
    const { latest, legal, frames } = this.feed;
    if (!fits(command, latest)) throw new Error("the cards had changed before that move");
    if (command.gesture) {
      const { source, depth } = command.gesture;
      const size = liftedSize(legal, source, depth);
      const target =
        command.gesture.target ?? bestTarget(this.variant, latest.piles, targetsOf(legal, source, size));
      if (!target && latest.locked.includes(source)) {
        throw new Error(`the cell stays locked until ${this.variant.locks[source].condition}`);
      }
      if (!target)
        throw new Error(`the ${cardName(latest.piles[source].at(-1) ?? HIDDEN)} has nowhere to go`);
      command.move = spellMove(source, target, size);
    }
    command.doomed = command.type === "move" && !legal.includes(command.move ?? "");
    command.seq = frames.length;
  }

  /** @param {Command} command @param {Error & {code?: string}} error */
  #refuse(command, error) {
    const stale = error.code === "stale";
    // Later moves that counted on this one are dropped in their turn, when their cards are not in place.
    const dropped = this.#queue.splice(0, stale || error.code === "game_over" ? Infinity : 1);
    if (command.type === "move" && this.#queue[0]?.type === "undo" && this.#queue[0].move === command.move) {
      this.#queue.shift();
    }
    if (stale) this.feed.catchUp();
    if (dropped.every(({ automatic }) => automatic)) return;
    this.emit("refused", stale ? MOVED_ON : error.message);
  }
}

/** Whether a command still means what the player meant by it. @param {Command} command @param {Frame} frame */
function fits({ type, move, gesture, card }, frame) {
  if (type === "undo") return !move || frame.made?.move === move;
  if (type !== "move") return true;
  const top = frame.piles[gesture?.source ?? parseMove(move ?? "").source].at(-1);
  return top === card || (card === HIDDEN && top !== undefined);
}
