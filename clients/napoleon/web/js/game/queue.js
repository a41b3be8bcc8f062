/** @import {Variant} from "../types.js" */
/** @import {Feed} from "./feed.js" */
/** @import {Frame} from "./frames.js" */
import { Emitter } from "../lib/emitter.js";
import { count, sentence } from "../lib/format.js";
import { inTab } from "../lib/storage.js";
import { connection, newKey } from "../net/connection.js";
import { refusedWith } from "../net/errors.js";
import { nextToReverse, rememberCollect } from "./collects.js";
import { HIDDEN, keepsBoard, parseMove, predict } from "./frames.js";
import { cardName, nameOf, pileName } from "./words.js";

/**
 * @typedef {"move" | "undo" | "collect" | "resign" | "hint" | "rewind"} CommandType
 *
 * @typedef {object} Command A move or an undo, which shows at once, or else a `Request`.
 * @property {CommandType} type
 * @property {string} key
 * @property {number} [seq] Fixed before the first sending, so that every repeat is a retry.
 * @property {string} [move] The move to make or to take back.
 * @property {(string | null)[]} [tops] The top cards of a move's source and target, as the player saw them.
 *
 * @typedef {object} Request A command whose effect only the server knows.
 * @property {CommandType} type
 * @property {string} activity What to show meanwhile, such as "collecting".
 * @property {boolean} [optional] It moves no card, so any later command calls it off.
 * @property {boolean} [automatic] The player did not ask for it.
 */

const MOVED_ON = "the game had moved on elsewhere, so that was not played";

/** Queues that hold commands, by game. One goes on after its page is left. @type {Map<string, CommandQueue>} */
const sending = new Map();

addEventListener("beforeunload", (event) => {
  if ([...sending.values()].some((queue) => queue.unchecked)) event.preventDefault();
});

/**
 * The player's commands on their way to the server, one at a time. They outlive a reload.
 * The screen is the server's latest frame plus this queue. Whatever cannot be shown is refused at once,
 * so the server is never sent a move that the player did not see.
 * Emits `change`, `refused` with a reason, and `done` with a command and its reply.
 */
export class CommandQueue extends Emitter {
  /** @type {(Command & Partial<Request>)[]} */
  #commands;
  #draining = false;
  /** Stops the retries of the command that is being sent. */
  #attempt = new AbortController();
  /** Counts what the player has tried, so that a late explanation is not taken for a newer refusal's. */
  #inputs = 0;

  /** @param {Feed} feed @param {Variant} variant */
  constructor(feed, variant) {
    super();
    this.feed = feed;
    this.variant = variant;
    this.#commands = (inTab.get(`outbox.${feed.id}`) ?? []).filter(isShown);
    connection.on("state", () => connection.troubled && this.#withdrawRequest(), feed.signal);
    queueMicrotask(() => this.#drain());
  }

  get idle() {
    return !this.#commands.length;
  }

  /** How many moves and undos are shown but not yet stored. */
  get unchecked() {
    return this.#commands.filter(({ move }) => move).length;
  }

  /** The request that awaits its answer, if any. Nothing is ever queued behind one. */
  get request() {
    const last = this.#commands.at(-1);
    return last?.activity ? last : null;
  }

  /** What the player sees. */
  get frame() {
    return this.#replay().frame;
  }

  /** The legal moves of `frame`, or null until the server has listed them. */
  get legal() {
    return this.frame === this.feed.latest ? this.feed.legal : null;
  }

  /** Says whether the move was made on the screen. @param {string} move @param {Pick<Request, "automatic">} [options] */
  move(move, options) {
    if (!this.#admit()) return false;
    const { source, target, size } = parseMove(move);
    const card = this.frame.piles[source].at(-size) ?? HIDDEN;
    if (card === HIDDEN && source !== "stock") return this.refuse("the server has yet to turn that card");
    if (this.legal?.includes(move) === false) {
      this.#refuseIllegal(move, `the ${cardName(card)} cannot go to ${pileName(this.variant, target)}`);
      return false;
    }
    this.#add({ type: "move", move, tops: tops(this.frame, move), ...options });
    return true;
  }

  /** Takes back the last move, or the whole of the last collect. */
  undo() {
    if (!this.#admit()) return;
    const moves = nextToReverse(this.feed, this.frame.made);
    if (!moves.length) this.refuse("there is no move to undo");
    for (const move of moves) this.#add({ type: "undo", move });
  }

  redo() {
    if (!this.#admit()) return;
    const moves = nextToReverse(this.feed, this.frame.undone);
    if (!moves.length) this.refuse("there is no move to redo");
    for (const move of moves) this.#add({ type: "move", move, tops: tops(this.frame, move) });
  }

  /** @param {Request} request */
  ask(request) {
    if (!this.#admit()) return;
    if (connection.troubled) this.refuse(needsServer(request));
    else this.#add(request);
  }

  /** Gives up an optional request. */
  callOff() {
    if (!this.request?.optional) return;
    this.#commands.pop();
    if (this.idle) {
      this.#attempt.abort();
      // The server answers one socket's requests on a game in order, so the next would wait for this one.
      if (connection.online) connection.reconnect();
    }
    this.#changed();
  }

  /** If a partner has changed the pile since that event, the words for that. @param {string} pile @param {number} seq */
  overtaken(pile, seq) {
    const events = this.feed.frames.slice(seq).map(({ event }) => event);
    const theirs = events.filter(({ by, move, cards }) => {
      if (!by || by === connection.player?.id || !move || !cards) return false;
      const { source, target } = parseMove(move);
      return pile === source || pile === target;
    });
    return theirs.length ? this.#whoWasFirst(theirs) : null;
  }

  /** Turns an input down. @param {string} reason */
  refuse(reason) {
    this.#inputs++;
    this.emit("refused", reason);
    return false;
  }

  /** Refuses input while the cards may be about to change in a way that the screen cannot foresee. */
  #admit() {
    this.#inputs++;
    const { request } = this;
    return !request || request.optional || this.refuse(`wait for the server: still ${request.activity}`);
  }

  /** Only the server knows which rule is broken, so it is asked too. @param {string} move @param {string} reason */
  #refuseIllegal(move, reason) {
    this.refuse(reason);
    if (!connection.online) return;
    const input = this.#inputs;
    connection.request("move", { game: this.feed.id, seq: this.feed.frames.length, move }).catch((error) => {
      if (input === this.#inputs && refusedWith(error, "illegal_move"))
        this.emit("refused", `${sentence(reason)} ${sentence(error.message)}`);
    });
  }

  /** So that the player can play on offline. One that was sent may have been stored, and has to stay. */
  #withdrawRequest() {
    const { request } = this;
    if (request?.optional) this.callOff();
    else if (request && request !== this.#commands[0]) this.#commands.pop();
    else return;
    this.refuse(needsServer(request));
    this.#changed();
  }

  /** @param {Omit<Command, "key"> & Partial<Request>} command */
  #add(command) {
    this.callOff();
    this.#commands.push({ ...command, key: newKey() });
    this.#changed();
    this.#drain();
  }

  #changed() {
    if (!this.idle) this.#commands[0].seq ??= this.feed.frames.length;
    const kept = this.#commands.filter(({ optional }) => !optional);
    inTab.set(`outbox.${this.feed.id}`, kept.length ? kept : null);
    this.emit("change");
  }

  /** Applies the queue to the server's latest frame, and gives the commands whose cards were in place. */
  #replay() {
    let frame = this.feed.latest;
    const fitting = this.#commands.filter((command) => {
      // Past its `seq`, a command is in the feed already or is about to be refused.
      if (this.feed.changedAfter(command.seq ?? Infinity) || !fits(command, frame)) return false;
      if (command.move) frame = predict(frame, command.type === "move" ? "moved" : "undone", command.move);
      return true;
    });
    return { frame, fitting };
  }

  async #drain() {
    if (this.#draining) return;
    this.#draining = true;
    const { feed } = this;
    sending.set(feed.id, this);
    while (!this.idle) {
      const command = this.#commands[0];
      const { signal } = (this.#attempt = new AbortController());
      const { type, seq, key } = command;
      const fields = { game: feed.id, seq: seq ?? 0, key, move: type === "move" ? command.move : undefined };
      // Leaving the page does not stop this: moves that were shown must arrive.
      const answer = await connection.insist(type, fields, signal).catch((error) => error);
      if (refusedWith(answer, "stale")) await feed.catchUp();
      // The game was opened again, and its new queue has taken over.
      if (sending.get(feed.id) !== this) return;
      if (signal.aborted) continue;
      if (answer instanceof Error) this.#rollBack(command, answer);
      else this.#confirm(command, answer);
      this.#changed();
    }
    sending.delete(feed.id);
    this.#draining = false;
  }

  /** @param {Command} command @param {import("../types.js").Update} reply */
  #confirm(command, reply) {
    const { feed } = this;
    const seq = Number(command.seq);
    this.#commands.shift();
    if (command.type === "collect") rememberCollect(feed.id, reply.events);
    // If more than this command has changed the game, those behind it were meant for another board.
    const overtaken = feed.changedAfter(seq + 1) || reply.events.slice(1).some((event) => !keepsBoard(event));
    if (overtaken && this.#commands.splice(0).length && reply.status !== "won")
      this.refuse(this.#whoWasFirst([...feed.frames.slice(seq).map(({ event }) => event), ...reply.events]));
    if (!this.idle) this.#commands[0].seq = reply.events.at(-1)?.seq;
    feed.absorb(reply);
    this.emit("done", { command, reply });
  }

  /** Why a command was not played. @param {import("../types.js").GameEvent[]} events Those that it had not reckoned with. */
  #whoWasFirst(events) {
    const { by } = events.find((event) => event.by !== connection.player?.id && !keepsBoard(event)) ?? {};
    return by ? `${nameOf(this.feed.view, by)} moved first, so that was not played` : MOVED_ON;
  }

  /** @param {Command} command @param {Error} error */
  #rollBack(command, error) {
    const { feed } = this;
    const [seq, stale] = [Number(command.seq), refusedWith(error, "stale")];
    if (stale && feed.frames.length > seq && !feed.changedAfter(seq)) {
      // Only a hint or a change of seats came between, so the board is still the one that the player saw.
      command.seq = feed.frames.length;
    } else if (stale || refusedWith(error, "game_over")) {
      this.#commands = [];
      this.refuse(
        stale ? this.#whoWasFirst(feed.frames.slice(seq).map(({ event }) => event)) : error.message,
      );
    } else {
      this.#commands.shift();
      // At a shared table, the later ones might land on a board that a partner has changed meanwhile.
      const fitting = feed.view.shared ? [] : this.#replay().fitting;
      const lost = this.#commands.filter((later) => later.type === "move" && !fitting.includes(later)).length;
      this.#commands = fitting;
      const undone = `That move was taken back${lost ? `, with ${count(lost, "later move")} built on it` : ""}.`;
      this.refuse(command.type === "move" ? `${sentence(error.message)} ${undone}` : error.message);
    }
  }
}

/** An earlier release, whose queue a reload may bring here, also kept inputs that showed nothing. */
const isShown = (/** @type {Command & Partial<Request>} */ { move, activity }) => move || activity;

/** @param {Partial<Request>} request */
const needsServer = ({ activity }) => `${activity} needs the server, which cannot be reached`;

/** @param {Frame} frame @param {string} move */
function tops({ piles }, move) {
  const { source, target } = parseMove(move);
  return [source, target].map((name) => piles[name].at(-1) ?? null);
}

/** Whether a command still means what the player meant by it. @param {Command} command @param {Frame} frame */
function fits({ type, move, tops: seen }, frame) {
  if (!move) return true;
  if (type === "undo") return frame.made?.move === move;
  return tops(frame, move).every((card, at) => !seen || card === seen[at] || (card && seen[at] === HIDDEN));
}
