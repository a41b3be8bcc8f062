/** @import {Board} from "./board.js" */
/** @import {CommandQueue} from "../game/queue.js" */
import { bestTarget, liftedSize, movesFrom, targetsOf } from "../game/choices.js";
import { pileName } from "../game/words.js";
import { Emitter } from "../lib/emitter.js";
import { announce, clearToast } from "../lib/messages.js";
import { playCue } from "../lib/sound.js";
import { cardName, HIDDEN } from "../rules/cards.js";
import { DRAW, formatMove } from "../rules/notation.js";

/**
 * @typedef {Pick<CommandQueue, "frame" | "legal" | "move" | "refuse" | "on"> & {feed: Pick<CommandQueue["feed"], "latest">}
 *   & Partial<Pick<CommandQueue, "overtaken">>} Moves What takes the moves: a game's queue, or a lesson.
 */

/** What the player has picked up, whether by mouse, touch or keyboard. Emits `change`. */
export class Hand extends Emitter {
  /** `depth` counts from the top of the pile, `card` is its top card, and `seq` was the latest event.
   * @type {{source: string, depth: number, card: string, seq: number} | null} */
  held = null;

  /** @param {Board} board @param {Moves} queue */
  constructor(board, queue) {
    super();
    this.board = board;
    this.queue = queue;
    queue.on("refused", () => board.element.isConnected && playCue("refusal"));
  }

  /** How many cards are held. These are lit, and exactly these are played. */
  get size() {
    return this.held ? liftedSize(this.queue.legal, this.held.source, this.held.depth) : 0;
  }

  get targets() {
    return this.held ? targetsOf(this.queue.legal, this.held.source, this.size) : [];
  }

  /** Refuses the input and drops the held cards if a partner has changed `pile` since event `seq`. @param {string} pile @param {number} seq */
  overtaken(pile, seq) {
    const reason = this.queue.overtaken?.(pile, seq);
    if (reason) {
      this.drop();
      this.queue.refuse(reason);
    }
    return Boolean(reason);
  }

  /** A click or Enter on a pile: picks up, puts down or draws. @param {string} name */
  choose(name, depth = 1) {
    if (this.held?.source === name) {
      if (liftedSize(this.queue.legal, name, depth) !== this.size) this.pick(name, depth);
      else this.cancel();
    } else if (name === "stock") this.draw();
    else if (this.held && !this.#takesInstead(name)) this.put(name);
    else this.pick(name, depth);
  }

  /** A click with one-tap play: plays the card that `choose` would pick up. @param {string} name */
  tap(name, depth = 1) {
    if (this.held?.source === name || this.targets.includes(name)) return this.choose(name, depth);
    const size = liftedSize(this.queue.legal, name, depth);
    // Holding a card is the only way to read a tight pile.
    if (!targetsOf(this.queue.legal, name, size).length && this.board.isTight(name)) this.pick(name, depth);
    else this.sendToBestPlace(name, size);
  }

  /** @param {string} source */
  pick(source, depth = 1) {
    const cards = this.queue.frame.piles[source];
    if (!cards.length) return;
    this.held = { source, depth, card: cards[cards.length - 1], seq: this.queue.feed.latest.event.seq };
    this.refresh();
    playCue("pick");
    const { size, targets } = this;
    const places = targets.map((name) => pileName(this.board.variant, name)).join(", ");
    const longer = this.#sizes(source).some((other) => other > size);
    announce(
      `Holding the ${cardName(cards[cards.length - size])}${size > 1 ? ` and ${size - 1} more` : ""}.` +
        ` It can go ${places ? `to ${places}` : "nowhere"}.` +
        (longer ? " Press plus for a longer run." : ""),
    );
  }

  /** Holds the next longer or shorter run that can move. @param {1 | -1} way */
  resize(way) {
    if (!this.held) return;
    const sizes = [1, ...this.#sizes(this.held.source)].filter((size) => (size - this.size) * way > 0);
    if (sizes.length) this.pick(this.held.source, way > 0 ? Math.min(...sizes) : Math.max(...sizes));
    else this.queue.refuse(`no ${way > 0 ? "longer" : "shorter"} run has a move`);
  }

  /** @param {string} target */
  put(target) {
    if (!this.held) return;
    const move = formatMove(this.held.source, target, this.size);
    this.drop();
    clearToast();
    this.queue.move(move);
  }

  /** Sends the card `depth` from the top, with those on it, and never another. @param {string} source */
  sendToBestPlace(source, depth = 1) {
    const { board, queue } = this;
    const { frame, legal } = queue;
    const card = frame.piles[source]?.at(-depth);
    if (!card) return;
    this.drop();
    clearToast();
    const target = bestTarget(board.variant, frame.piles, targetsOf(legal, source, depth));
    if (target) queue.move(formatMove(source, target, depth));
    else if (card === HIDDEN) queue.refuse("that card is not known yet");
    else if (frame.locked.includes(source))
      queue.refuse(`the cell stays locked until ${board.variant.locks[source].condition}`);
    else queue.refuse(`the ${cardName(card)} ${depth > 1 ? "is covered" : "has nowhere to go"}`);
  }

  draw() {
    const { stock } = this.queue.frame.piles;
    this.drop();
    clearToast();
    if (stock?.length) this.queue.move(DRAW);
    else this.queue.refuse(stock ? "the stock is empty" : "this game has no stock");
  }

  cancel() {
    if (this.held) announce("Put back.");
    this.drop();
  }

  drop() {
    this.held = null;
    this.refresh();
  }

  /** Lights up the held cards and their targets, or lets go if the cards are no longer there. */
  refresh() {
    const { held, board } = this;
    if (held) {
      const cards = this.queue.frame.piles[held.source];
      if (held.depth > cards.length || (held.card !== HIDDEN && held.card !== cards.at(-1))) {
        this.held = null;
        if (this.overtaken(held.source, held.seq)) return;
      }
    }
    board.unmark();
    board.mark("selected", this.held ? [this.held.source] : [], this.size);
    board.mark("target", this.targets);
    for (const [name, { element }] of Object.entries(board.piles))
      element.ariaPressed = String(name === this.held?.source);
    this.emit("change");
  }

  /** Whether a click on this pile means its own card, as the held one does not fit there. @param {string} name */
  #takesInstead(name) {
    const { legal, frame } = this.queue;
    if (this.targets.includes(name) || !frame.piles[name].length) return false;
    return this.board.variant.piles[name] !== "foundation" || movesFrom(legal, name).length > 0;
  }

  /** @param {string} source */
  #sizes(source) {
    return movesFrom(this.queue.legal, source).map((move) => move.size);
  }
}
