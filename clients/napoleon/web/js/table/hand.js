/** @import {Board} from "./board.js" */
/** @import {Outbox} from "../game/outbox.js" */
import { liftedSize, movesFrom, targetsOf } from "../game/choices.js";
import { HIDDEN } from "../game/frames.js";
import { cardName, pileName } from "../game/words.js";
import { fill, h } from "../ui/dom.js";
import { announce, clearToast, toast } from "../ui/messages.js";
import { ornament } from "./cards.js";

const LOUPE_CARDS = 26;

/** What the player has picked up, whether by mouse, touch or keyboard. */
export class Hand {
  /** `depth` counts from the top of the pile. @type {{source: string, depth: number, card: string} | null} */
  held = null;
  /** Spreads out the held pile, clear of the board, when it is too tight to read. */
  loupe = h("div", { class: "loupe small", "aria-hidden": "true" });

  /** @param {Board} board @param {Outbox} outbox */
  constructor(board, outbox) {
    this.board = board;
    this.outbox = outbox;
  }

  /** How many cards are held. */
  get size() {
    const { legal } = this.outbox;
    if (!this.held) return 0;
    return legal ? liftedSize(legal, this.held.source, this.held.depth) : this.held.depth;
  }

  get targets() {
    return this.held ? targetsOf(this.outbox.legal ?? [], this.held.source, this.size) : [];
  }

  /** A click or Enter on a pile: picks up, puts down or draws. @param {string} name */
  touch(name, depth = 1) {
    if (this.held?.source === name) {
      const otherRun =
        depth !== this.held.depth && liftedSize(this.outbox.legal ?? [], name, depth) !== this.size;
      if (otherRun) this.pick(name, depth);
      else this.cancel();
    } else if (name === "stock") this.draw();
    else if (this.held) this.put(name);
    else this.pick(name, depth);
  }

  /** @param {string} source */
  pick(source, depth = 1) {
    const cards = this.outbox.frame.piles[source];
    if (!cards.length) return;
    this.held = { source, depth, card: cards[cards.length - 1] };
    this.refresh();
    const { size, targets } = this;
    const places = targets.map((name) => pileName(this.board.variant, name)).join(", ");
    const longer = this.#sizes(source).some((other) => other > size);
    announce(
      `Holding the ${cardName(cards[cards.length - size])}${size > 1 ? ` and ${size - 1} more` : ""}.` +
        (this.outbox.legal ? ` It can go ${places ? `to ${places}` : "nowhere"}.` : "") +
        (longer ? " Press plus for a longer run." : ""),
    );
  }

  /** Holds the next longer or shorter run that can move. @param {1 | -1} way */
  resize(way) {
    if (!this.held) return;
    const sizes = [1, ...this.#sizes(this.held.source)].filter((size) => (size - this.size) * way > 0);
    if (sizes.length) this.pick(this.held.source, way > 0 ? Math.min(...sizes) : Math.max(...sizes));
  }

  /** @param {string} [target] Without one, the best place. */
  put(target) {
    if (!this.held) return;
    const { source, depth } = this.held;
    this.drop();
    clearToast();
    this.outbox.play({ source, target, depth });
  }

  /** Sends the held cards, or else this pile's top card. @param {string} source */
  sendToBestPlace(source) {
    if (source && !this.held) this.pick(source);
    this.put();
  }

  draw() {
    if (!("stock" in this.board.piles)) return;
    this.drop();
    if (this.outbox.frame.piles.stock.length)
      this.outbox.play({ source: "stock", target: "waste", depth: 1 });
    else toast("the stock is empty");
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
      const cards = this.outbox.frame.piles[held.source];
      if (held.depth > cards.length || (held.card !== HIDDEN && held.card !== cards.at(-1))) this.held = null;
    }
    const tight =
      this.held && board.isTight(this.held.source) ? this.outbox.frame.piles[this.held.source] : [];
    fill(this.loupe, tight.slice(-LOUPE_CARDS).map(ornament));
    board.unmark();
    board.mark("selected", this.held ? [this.held.source] : [], this.size);
    board.mark("target", this.targets);
    for (const [name, { element }] of Object.entries(board.piles))
      element.ariaPressed = String(name === this.held?.source);
  }

  /** @param {string} source */
  #sizes(source) {
    return movesFrom(this.outbox.legal ?? [], source).map((move) => move.size);
  }
}
