/** @import {GameEvent, Update, Variant} from "../types.js" */
/** @import {Feed} from "./feed.js" */
/** @import {Step} from "./lines.js" */
/** @import {Outbox, Saved} from "./saved.js" */
import { kept } from "../lib/device.js";
import { Emitter, within } from "../lib/emitter.js";
import { count, isLive, sentence } from "../lib/format.js";
import { complain, toast, warn } from "../lib/messages.js";
import { connection, newKey } from "../net/connection.js";
import { refusedWith } from "../net/errors.js";
import { asPlayer } from "../net/identity.js";
import { HIDDEN } from "../rules/cards.js";
import { collectable } from "../rules/collect.js";
import { DRAW, parseMove } from "../rules/notation.js";
import { isWon } from "../rules/position.js";
import { legalMoves, refusal } from "../rules/referee.js";
import { nextToReverse, rememberCollect } from "./collects.js";
import { readGame } from "./feed.js";
import { keepsBoard } from "./frames.js";
import { lineOfCommands, lineOfEvents, sharedSteps } from "./lines.js";
import { foldPending, movesOf } from "./pending.js";
import { isOfflineId, offlineGame, offlineId, savedGames } from "./saved.js";
import { sendAs, storeGame } from "./sending.js";
import { describeRefusal, nameOf } from "./words.js";

/**
 * @typedef {"move" | "undo" | "collect" | "resign" | "hint" | "rewind"} CommandType
 *
 * @typedef {object} Command A move, an undo or a collect, which shows at once, or else a `Request`.
 * @property {CommandType} type
 * @property {string} key
 * @property {string} [move] The move to make or to take back.
 * @property {string[]} [moves] Those of a collect.
 * @property {boolean} [automatic] The page made this move for the player.
 * @property {boolean} [offline] It was made while the server was away.
 *
 * @typedef {object} Request A command whose effect only the server knows.
 * @property {CommandType} type
 * @property {string} activity What to show meanwhile, such as "resigning".
 * @property {boolean} [optional] It moves no card, so any later command calls it off.
 *
 * @typedef {Command & Partial<Request>} Queued
 */

const MOVED_ON = "the game had moved on elsewhere";

/** The queues that are open. One with commands goes on after its page is left. @type {Set<CommandQueue>} */
const open = new Set();

addEventListener("beforeunload", (event) => {
  if (!kept.lasting && [...open].some((queue) => queue.unsaved)) event.preventDefault();
});

/**
 * The player's commands on their way to the server, one at a time. The device keeps them until they are stored.
 * The screen is the server's latest frame plus this queue. What the rules forbid is refused at once,
 * so the server is never sent a move that the player did not see.
 * Emits `change`, `moved` after the player's own move, `refused` with a reason, `done` with a command and its reply,
 * `stored` with the id that a game begun offline has been given, and `parted` with that of a line kept as its own game.
 */
export class CommandQueue extends Emitter {
  #outbox;
  /** The first command's `seq` is the number of `events`, so every repeat of it is a retry. @type {Saved} */
  #saved;
  #draining = false;
  /** Stops the retries of the command that is being sent. */
  #attempt = new AbortController();

  /** @param {Feed} feed @param {Variant} variant @param {Outbox} outbox */
  constructor(feed, variant, outbox) {
    super();
    this.feed = feed;
    this.variant = variant;
    this.#outbox = outbox;
    this.#saved = outbox.saved ?? { id: feed.id, owner: null, view: feed.view, events: [], commands: [] };
    open.add(this);
    outbox.lock.signal.addEventListener("abort", () => {
      open.delete(this);
      this.emit("change");
    });
    connection.on("state", () => connection.troubled && this.#withdrawRequest(), feed.signal);
    feed.on("change", () => this.idle && this.#save(), feed.signal);
    feed.signal.addEventListener("abort", () => this.idle && outbox.lock.abort());
    if (this.idle) this.#save();
    // After the table has had its chance to listen.
    setTimeout(() => this.#drain());
  }

  get #commands() {
    return this.#saved.commands;
  }

  /** Whether the commands have passed to another queue, as in another tab. */
  get closed() {
    return this.#outbox.lock.signal.aborted;
  }

  /** As dealt, if that is known. */
  get stock() {
    return this.#saved.stock;
  }

  set stock(cards) {
    this.#saved.stock = cards;
    this.#changed();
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
    if (!this.feed.signal.aborted) toast(reason, "bad");
    else if (this.feed.status !== "won") this.#report(reason);
    this.emit("refused", reason);
    return false;
  }

  /** Says what became of moves, which may have been made on another page or day. @param {string} text */
  #report(text) {
    warn(this.feed.signal.aborted ? `in ${this.variant.name}, ${text}` : text);
  }

  /** Refuses input after a win, and while the cards may be about to change in a way that the screen cannot foresee. */
  #admit() {
    if (this.closed) return this.refuse("this game has gone on in another tab");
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
    if (this.idle) this.#rebase();
    this.#commands.push({ ...command, key: newKey(), offline: !connection.online });
    this.#changed();
    this.#drain();
  }

  /** Makes the commands follow the feed's latest event. */
  #rebase() {
    this.#saved.events = this.feed.frames.map(({ event }) => event);
  }

  #changed() {
    this.#save();
    this.emit("change");
  }

  async #save() {
    const { feed } = this;
    const saved = this.#saved;
    if (saved.storedAs || this.closed || feed.view.veiled) return;
    if (this.idle) this.#rebase();
    if (feed.seated) saved.owner ??= connection.player?.id ?? null;
    const { event, piles } = this.frame;
    const status = isWon(this.variant, piles) ? "won" : "playing";
    const at = this.idle ? event.at : connection.now();
    saved.view = { ...feed.view, status, home: event.home, moves: event.moves, at };
    const commands = this.#commands.filter(({ optional }) => !optional);
    // A spectator's tab leaves alone what the device holds for the game's player.
    if (saved.owner || isOfflineId(saved.id))
      await this.#outbox.write({ ...saved, commands }, feed.live && feed.seated);
  }

  #fold() {
    const { variant, feed, stock } = this;
    const since = feed.frames.slice(this.idle ? Infinity : this.#saved.events.length);
    const stored = lineOfEvents(since.map(({ event }) => event));
    if (!stored.length) return foldPending(variant, feed.latest, this.#commands, stock);
    // The feed has some of these commands already, or else another line, on which they cannot be shown.
    const line = lineOfCommands(this.#commands);
    const rest = sharedSteps(stored, line) === stored.length ? line.slice(stored.length) : [];
    return foldPending(variant, feed.latest, rest, stock);
  }

  /** Leaving the page does not stop this: moves that were shown must arrive. */
  async #drain() {
    if (this.#draining) return;
    this.#draining = true;
    try {
      if (isOfflineId(this.feed.id)) return await this.#storeGame();
      while (!this.idle && !this.closed) await this.#sendFirst();
      this.#draining = false;
      if (this.feed.signal.aborted) this.#outbox.lock.abort();
    } catch (error) {
      // The device still has the commands, and sends them when the site or the game is next opened.
      complain(error);
    }
  }

  async #sendFirst() {
    const { owner, events } = this.#saved;
    const [command] = this.#commands;
    const attempt = (this.#attempt = within(this.#outbox.lock.signal));
    const { type, key } = command;
    const move = type === "move" ? command.move : undefined;
    const fields = { game: this.feed.id, seq: events.length, key, move };
    const sending = command.activity
      ? connection.insist(type, fields, attempt.signal)
      : sendAs(owner, type, fields, attempt.signal);
    const answer = await sending.catch((error) => error);
    if (refusedWith(answer, "stale")) await this.feed.catchUp();
    if (attempt.signal.aborted) return;
    attempt.abort();
    if (answer instanceof Error) await this.#recover(command, answer);
    else this.#confirm(command, answer);
    this.#changed();
  }

  /** @param {Command} command @param {Update} reply */
  #confirm(command, reply) {
    const { feed } = this;
    const saved = this.#saved;
    this.#commands.shift();
    if (command.type === "collect") rememberCollect(feed.id, reply.events);
    // After a retry, the reply may hold more. The next command then finds out whether it is among that.
    saved.events = [...saved.events, ...reply.events.slice(0, movesOf(command).length || 1)];
    feed.absorb(reply);
    this.emit("done", { command, reply });
  }

  /** Why a command was not played. @param {GameEvent[]} events Those stored since the command was made. */
  #whoWasFirst(events) {
    const { by } = events.find((event) => event.by !== connection.player?.id && !keepsBoard(event)) ?? {};
    return by
      ? `${nameOf(this.feed.view, by)} moved first, so that was not played`
      : `${MOVED_ON}, so that was not played`;
  }

  /** @param {Command} command @param {Error} error Why the server did not store it. */
  async #recover(command, error) {
    const { feed } = this;
    const [seq, stale] = [this.#saved.events.length, refusedWith(error, "stale")];
    // Only a hint or a change of seats came between, so the board is still the one that the player saw.
    if (stale && feed.frames.length > seq && !feed.changedAfter(seq)) return this.#rebase();
    const overtaken = stale || refusedWith(error, "game_over");
    // Partners who play at once overtake each other all the time, and that makes no second game.
    const ownLine = feed.view.shared ? this.#commands.some(({ offline }) => offline) : true;
    const gone = refusedWith(error, "not_found") || (feed.view.shared && refusedWith(error, "forbidden"));
    if (this.unsaved && ownLine && gone) return this.#part(0, "the game can no longer be played");
    if (this.unsaved && ownLine && overtaken) {
      const now = await readGame(feed.id, this.#outbox.lock.signal);
      feed.absorb(now);
      return this.#compare(now, stale);
    }
    const lost = this.#commands.splice(0).slice(1).flatMap(movesOf).length;
    const undone = `That was taken back${lost ? `, with ${count(lost, "later move")}` : ""}.`;
    if (stale) this.refuse(this.#whoWasFirst(feed.frames.slice(seq).map(({ event }) => event)));
    else
      this.refuse(
        overtaken || !movesOf(command).length ? error.message : `${sentence(error.message)} ${undone}`,
      );
  }

  /** All that was played here, from the deal. */
  get #line() {
    return [...lineOfEvents(this.#saved.events), ...lineOfCommands(this.#commands)];
  }

  /**
   * Goes on from the server's line if this one continues it. Comparing moves, and not keys, makes it
   * harmless that a tab was killed before it had noted an answer, or that another tab sent the same.
   * @param {Update} now The whole game. @param {boolean} open Whether the server may take more moves.
   */
  async #compare({ events, status }, open) {
    const [line, theirs] = [this.#line, lineOfEvents(events)];
    const shared = sharedSteps(line, theirs);
    if (shared === theirs.length && open && isLive(status)) {
      const requests = this.#commands.filter(({ activity }) => activity);
      Object.assign(this.#saved, { events, commands: [...asCommands(line.slice(shared)), ...requests] });
    } else if (shared === line.length) this.#saved.commands = [];
    else await this.#part(shared, status === "expired" || isLive(status) === !open ? null : MOVED_ON);
  }

  /**
   * Keeps this line as a game of its own. A contest has one attempt and a secret deal, so there it can only be dropped.
   * @param {number} shared How much of it the server has. @param {string | null} cause Null if the time had run out.
   */
  async #part(shared, cause) {
    const { view, events, owner, stock } = this.#saved;
    const line = this.#line;
    this.#saved.commands = [];
    if (view.mode !== "casual") {
      const moves = count(line.length - shared, "move");
      return this.#report(
        cause
          ? `${cause}, so ${moves} could not be played`
          : `${moves} came too late: the contest had closed`,
      );
    }
    // The name is the same if a tab is killed here and another does this again.
    const name = `${this.#outbox.name.split(".")[1].slice(0, 20)}${line.length}`;
    const game = {
      ...offlineGame(view, events[0]),
      id: offlineId(name),
      owner,
      stock,
      commands: asCommands(line),
    };
    await kept.set(`unsent.${name}`, { ...game, origin: view.id || this.#saved.origin });
    this.#report(`${cause}. Both lines are kept: the one played here is now a game of its own`);
    this.emit("parted", game.id);
    savedGames.emit("unsent");
  }

  /** Gives a game that was begun offline to the server. Any later commands are left for a queue of its new id. */
  async #storeGame() {
    const { lock } = this.#outbox;
    const saved = this.#saved;
    if (!saved.storedAs) {
      if (!saved.owner) await asPlayer("ping", {}, lock.signal);
      await this.#save();
      const { view } = await storeGame(saved, this.#line, lock.signal);
      const now = await readGame(view.id, lock.signal);
      await this.#compare(now, true);
      const stored = { ...saved, id: view.id, view, events: now.events };
      const writing = this.#outbox.write(stored, isLive(now.status));
      saved.storedAs = view.id;
      await Promise.all([writing, kept.set(`game.${saved.id}`, { ...saved, commands: [] })]);
    }
    this.emit("stored", saved.storedAs);
    lock.abort();
    savedGames.emit("unsent");
  }
}

/** @param {Step[]} line @returns {Command[]} */
const asCommands = (line) => line.map((step) => ({ ...step, key: newKey(), offline: true }));

/** @param {Partial<Request>} request */
const needsServer = ({ activity }) => `${activity} needs the server, which cannot be reached`;
