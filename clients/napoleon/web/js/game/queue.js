/** @import {Variant} from "../types.js" */
/** @import {Feed} from "./feed.js" */
import { Emitter } from "../lib/emitter.js";
import { count, sentence } from "../lib/format.js";
import { inTab } from "../lib/storage.js";
import { connection, newKey } from "../net/connection.js";
import { refusedWith } from "../net/errors.js";
import { HIDDEN } from "../rules/cards.js";
import { collectable } from "../rules/collect.js";
import { DRAW, parseMove } from "../rules/notation.js";
import { isWon } from "../rules/position.js";
import { legalMoves, refusal } from "../rules/referee.js";
import { nextToReverse, rememberCollect } from "./collects.js";
import { keepsBoard } from "./frames.js";
import { foldPending, movesOf } from "./pending.js";
import { describeRefusal, nameOf } from "./words.js";

/**
 * @typedef {"move" | "undo" | "collect" | "resign" | "hint" | "rewind"} CommandType
 *
 * @typedef {object} Command A move, an undo or a collect, which shows at once, or else a `Request`.
 * @property {CommandType} type
 * @property {string} key
 * @property {number} [seq] Fixed before the first sending, so that every repeat is a retry.
 * @property {string} [move] The move to make or to take back.
 * @property {string[]} [moves] Those of a collect.
 * @property {boolean} [automatic] The page made this move for the player.
 *
 * @typedef {object} Request A command whose effect only the server knows.
 * @property {CommandType} type
 * @property {string} activity What to show meanwhile, such as "resigning".
 * @property {boolean} [optional] It moves no card, so any later command calls it off.
 */

const MOVED_ON = "the game had moved on elsewhere, so that was not played";

/** Queues that hold commands, by game. One goes on after its page is left. @type {Map<string, CommandQueue>} */
const sending = new Map();

addEventListener("beforeunload", (event) => {
  if ([...sending.values()].some((queue) => queue.unsaved)) event.preventDefault();
});

/**
 * The player's commands on their way to the server, one at a time. They outlive a reload.
 * The screen is the server's latest frame plus this queue. What the rules forbid is refused at once,
 * so the server is never sent a move that the player did not see.
 * Emits `change`, `moved` after the player's own move, `refused` with a reason, and `done` with a command and its reply.
 */
export class CommandQueue extends Emitter {
  /** @type {(Command & Partial<Request>)[]} */
  #commands;
  #draining = false;
  /** Stops the retries of the command that is being sent. */
  #attempt = new AbortController();

  /** @param {Feed} feed @param {Variant} variant */
  constructor(feed, variant) {
    super();
    this.feed = feed;
    this.variant = variant;
    this.#commands = inTab.get(`outbox.${feed.id}`) ?? [];
    connection.on("state", () => connection.troubled && this.#withdrawRequest(), feed.signal);
    queueMicrotask(() => this.#drain());
  }

  get idle() {
    return !this.#commands.length;
  }

  /** How many moves and undos are shown but not yet stored. */
  get unsaved() {
    return this.#commands.flatMap(movesOf).length;
  }

  /** The request that awaits its answer, if any. Nothing is ever queued behind one. */
  get request() {
    const last = this.#commands.at(-1);
    return last?.activity ? last : null;
  }

  /** What the player sees. */
  get frame() {
    return this.#fold().frame;
  }

  /** The legal moves of `frame`. */
  get legal() {
    return legalMoves(this.variant, this.frame.piles);
  }

  /** Says whether the move was made. @param {string} move @param {{automatic?: boolean}} [options] */
  move(move, { automatic } = {}) {
    if (!this.#admit()) return false;
    const { variant, frame } = this;
    const rule = refusal(variant, frame.piles, move);
    if (rule) return this.refuse(describeRefusal(variant, frame, move, rule));
    this.#add({ type: "move", move, automatic });
    if (!automatic) this.emit("moved");
    return true;
  }

  /** Makes the safe moves to the foundations. Gives their number, or null if no input is taken now. */
  collect() {
    if (!this.#admit()) return null;
    const { piles } = this.frame;
    const moves = collectable(this.variant, piles);
    // The server knows a card that was just drawn, so its own collect could take more than is shown.
    if (piles.waste?.includes(HIDDEN)) for (const move of moves) this.#add({ type: "move", move });
    else if (moves.length) this.#add({ type: "collect", moves });
    return moves.length;
  }

  /** Takes back the last move, or the whole of the last collect. */
  undo() {
    if (!this.#admit()) return;
    const { frame, collects } = this.#fold();
    const moves = nextToReverse(this.feed, frame.made, collects);
    if (!moves.length) this.refuse("there is no move to undo");
    else if (moves[0] === DRAW && this.feed.view.closes_at)
      this.refuse("in a contest, a draw from the stock cannot be taken back");
    else for (const move of moves) this.#add({ type: "undo", move });
  }

  redo() {
    if (!this.#admit()) return;
    const { frame, collects } = this.#fold();
    const moves = nextToReverse(this.feed, frame.undone, collects);
    if (!moves.length) this.refuse("there is no move to redo");
    // Only the last counts as the player's, so that no automatic collect comes between them.
    moves.every((move, at) => this.move(move, { automatic: at < moves.length - 1 }));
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
    this.emit("refused", reason);
    return false;
  }

  /** Refuses input after a win, and while the cards may be about to change in a way that the screen cannot foresee. */
  #admit() {
    if (isWon(this.variant, this.frame.piles)) return this.refuse("the game is already won");
    const { request } = this;
    return !request || request.optional || this.refuse(`wait for the server: still ${request.activity}`);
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

  #fold() {
    // Past its `seq`, a command is in the feed already or is about to be refused.
    const pending = this.#commands.filter(({ seq }) => !this.feed.changedAfter(seq ?? Infinity));
    return foldPending(this.variant, this.feed.latest, pending);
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
    const shown = movesOf(command);
    const own = shown.length || 1;
    const overtaken =
      feed.changedAfter(seq + own) ||
      !reply.events.slice(own).every(keepsBoard) ||
      shown.some((move, at) => reply.events[at]?.move !== move);
    if (overtaken && this.#commands.splice(0).length && reply.status !== "won")
      this.refuse(this.#whoWasFirst([...feed.frames.slice(seq).map(({ event }) => event), ...reply.events]));
    if (!this.idle) this.#commands[0].seq = reply.events.at(-1)?.seq;
    feed.absorb(reply);
    this.emit("done", { command, reply });
  }

  /** Why a command was not played. @param {import("../types.js").GameEvent[]} events Those stored since the command was made. */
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
      const lost = this.#commands.splice(0).slice(1).flatMap(movesOf).length;
      const undone = `That was taken back${lost ? `, with ${count(lost, "later move")}` : ""}.`;
      this.refuse(movesOf(command).length ? `${sentence(error.message)} ${undone}` : error.message);
    }
  }
}

/** @param {Partial<Request>} request */
const needsServer = ({ activity }) => `${activity} needs the server, which cannot be reached`;
