/** @import {Variant} from "../types.js" */
/** @import {Frame} from "../game/frames.js" */
/** @import {Layout} from "./layout.js" */
import { describePile } from "../game/words.js";
import { h } from "../lib/dom.js";
import { icon, render } from "../lib/html.js";
import { wantsMotion } from "../lib/settings.js";
import { playCue } from "../lib/sound.js";
import { paintCard, suitMark } from "./cards.js";
import { pileLabel } from "./labels.js";
import { layOut, spread, TALL } from "./layout.js";

/** @typedef {{element: HTMLElement, slot: HTMLElement, label: HTMLElement, cards: HTMLElement[]}} Pile */

const FLIGHT_MS = 220;
const LEGIBLE_STEP = 0.35;
const MARKS = ["selected", "target", "hinted", "over"];

/** @param {HTMLElement} element @param {number[]} box Left, top, and optionally width and height. */
function put(element, box) {
  ["left", "top", "width", "height"].forEach(
    (side, at) => at < box.length && element.style.setProperty(side, `${box[at]}px`),
  );
}

/** Draws frames, and animates the difference between one and the next. It fills its parent. */
export class Board {
  /** @type {Record<string, Pile>} */
  piles = {};
  /** @type {Frame | null} */
  frame = null;
  /** `font` is the labels' size. @type {Layout & {font: number} | null} */
  layout = null;
  #court = h("div", "court");

  /** @param {Variant} variant @param {AbortSignal} signal */
  constructor(variant, signal) {
    this.variant = variant;
    this.element = h(
      "div",
      { class: "board", role: "group", "aria-label": `${variant.name} board` },
      this.#court,
    );
    for (const [name, kind] of Object.entries(variant.piles)) {
      const suit = variant.foundations[name]?.suit;
      const label = h("span", "label");
      const slot = h("div", "slot", suit && suitMark(suit), label);
      const element = h("div", { class: `pile ${kind}`, "data-pile": name, role: "img" }, slot);
      this.piles[name] = { element, slot, label, cards: [] };
      this.element.append(element);
    }
    const observer = new ResizeObserver(() => this.#arrange());
    observer.observe(this.element);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  /** @param {Frame} frame */
  show(frame) {
    if (frame === this.frame) return;
    const before = this.frame;
    this.frame = frame;
    const names = Object.keys(this.piles);
    const changed = names.filter((name) => String(before?.piles[name]) !== String(frame.piles[name]));
    const origins = this.#measure(changed.flatMap((name) => this.piles[name].cards));

    const loose = changed.flatMap((name) => {
      const { cards } = this.piles[name];
      const differs = cards.findIndex((card, at) => card.dataset.card !== frame.piles[name][at]);
      return differs < 0 ? [] : cards.splice(differs);
    });
    for (const card of loose) card.remove();
    /** @type {HTMLElement[]} */
    const arrivals = [];
    for (const name of changed) {
      const { cards, element } = this.piles[name];
      for (const code of frame.piles[name].slice(cards.length)) {
        // If no card that left a pile has this face, a stock card has been turned over.
        const match = Math.max(
          0,
          loose.findIndex((card) => card.dataset.card === code),
        );
        const card = paintCard(loose.splice(match, 1)[0] ?? h("div", "card"), code);
        cards.push(card);
        arrivals.push(card);
        element.append(card);
      }
      this.#spread(name);
    }
    for (const name of names) this.#describe(name, frame);
    this.#fly(origins, frame.event.cards?.length === arrivals.length ? [] : arrivals);
    if (before && this.element.classList.contains("playable")) this.#sound(before, frame);
  }

  /** One sound for all the cards that have changed piles. @param {Frame} before @param {Frame} frame */
  #sound(before, frame) {
    const { piles } = this.variant;
    const grown = Object.keys(piles).filter((name) => frame.piles[name].length > before.piles[name].length);
    if (grown.length) playCue(grown.some((name) => piles[name] === "foundation") ? "home" : "place");
  }

  /** Lets dragged cards glide to where they belong. @param {HTMLElement[]} cards */
  release(cards) {
    const held = cards.filter((card) => card.style.translate);
    const origins = this.#measure(held);
    for (const card of cards) card.classList.remove("dragged");
    for (const card of held) card.style.translate = "";
    this.#fly(origins, []);
  }

  /** Gives one of `MARKS` to the top `size` cards of these piles, and to no others. @param {string} mark @param {string[]} names */
  mark(mark, names, size = 1) {
    for (const element of this.element.querySelectorAll(`.${mark}`)) element.classList.remove(mark);
    for (const name of names) {
      const { cards, slot } = this.piles[name];
      for (const element of cards.length ? cards.slice(-size) : [slot]) element.classList.add(mark);
    }
  }

  /** Shows a move without making it. @param {{source: string, target: string, size: number}} move */
  suggest({ source, target, size }) {
    this.mark("hinted", [source], size);
    this.mark("target", [target]);
  }

  /** Whether a pile is so tight that some of its cards cannot be read. @param {string} name */
  isTight(name) {
    const { fan, room = 0 } = this.layout?.places[name] ?? {};
    return !!fan && room < (this.piles[name].cards.length - 1) * (this.layout?.card ?? 0) * LEGIBLE_STEP;
  }

  unmark() {
    for (const mark of MARKS) this.mark(mark, []);
  }

  #arrange() {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!width || !height) return;
    const font = width < 600 || height < 420 ? 10 : 12;
    const label = font === 10 ? 13 : 20;
    this.layout = { ...layOut(this.variant, { width, height, label }), font };
    const { card, places, court, reach = 0 } = this.layout;
    this.element.style.setProperty("--label-font", `${font}px`);
    this.element.style.setProperty("--reach", `${reach}px`);
    this.element.style.setProperty("--card", `${card}px`);
    this.element.classList.toggle("small", card < 58);
    this.#court.hidden = !court;
    if (court) put(this.#court, court);
    for (const [name, { element, slot }] of Object.entries(this.piles)) {
      const { x, y, fan, room = 0 } = places[name];
      const [across, down] = fan === "down" ? [0, room] : [room, 0];
      const inset = fan === "left" ? room : 0;
      put(element, [x - inset, y, card + across, card * TALL + down]);
      put(slot, [inset, 0]);
      element.dataset.fan = fan ?? "none";
      this.#spread(name);
      if (this.frame) this.#describe(name, this.frame);
    }
  }

  /** @param {string} name */
  #spread(name) {
    if (!this.layout || !this.frame) return;
    const { fan, room = 0 } = this.layout.places[name];
    const topmostOnly = ["waste", "heap"].includes(this.variant.piles[name]);
    const offsets = spread(this.frame.piles[name], room, this.layout.card, topmostOnly);
    this.piles[name].cards.forEach((card, at) => {
      const offset = Math.round(offsets[at]);
      put(card, fan === "down" ? [0, offset] : [fan === "left" ? room - offset : offset, 0]);
      card.style.zIndex = String(at + 1);
      card.style.translate = "";
      card.classList.toggle("covered", offsets[at + 1] === offsets[at]);
    });
  }

  /** @param {string} name @param {Frame} frame */
  #describe(name, frame) {
    const { variant } = this;
    const { element, label } = this.piles[name];
    const [lock, locked] = [variant.locks[name], frame.locked.includes(name)];
    element.classList.toggle("locked", locked);
    element.title = locked ? `Locked until ${lock.condition}` : "";
    if (this.layout) {
      const { font, places } = this.layout;
      render(pileLabel(variant, frame, name, places[name].span / font), label);
    }
    // Voice control goes by the text that is seen, so a shortened label is part of the name too.
    const [description, seen] = [describePile(variant, frame, name), label.textContent ?? ""];
    element.ariaLabel = description.startsWith(seen) ? description : `${description}. Labelled ${seen}`;
    if (lock) {
      /** @type {HTMLElement} */
      const badge = element.querySelector(".padlock") ?? element.appendChild(h("span", "padlock"));
      render(icon(locked ? "lock" : "unlock"), badge);
    }
  }

  /** @param {HTMLElement[]} cards */
  #measure(cards) {
    const moving = this.layout && wantsMotion() ? cards : [];
    return new Map(
      moving.map((card) => [
        card,
        { box: card.getBoundingClientRect(), pile: card.parentNode, zIndex: card.style.zIndex },
      ]),
    );
  }

  /**
   * @param {Map<HTMLElement, {box: DOMRect, pile: Node | null, zIndex: string}>} origins
   * @param {HTMLElement[]} inTurn Cards that leave one after another, as when collecting.
   */
  #fly(origins, inTurn) {
    for (const card of origins.keys()) for (const flight of card.getAnimations()) flight.cancel();
    const order = inTurn.toSorted((a, b) => Number(a.style.zIndex) - Number(b.style.zIndex));
    const interval = Math.min(60, 1200 / order.length);
    const flights = [...origins].map(([card, origin]) => ({
      card,
      ...origin,
      end: card.getBoundingClientRect(),
    }));
    for (const { card, box, pile, zIndex, end } of flights) {
      const [x, y] = [box.left - end.left, box.top - end.top];
      if (!card.isConnected || Math.hypot(x, y) < 1) continue;
      const far = pile !== card.parentNode || Math.hypot(x, y) > end.width / 2;
      const raised = (far ? 200 : 0) + Number(card.style.zIndex);
      const delay = Math.max(0, order.indexOf(card)) * interval;
      card.animate(
        [
          { translate: `${x}px ${y}px`, zIndex },
          { zIndex: raised, offset: 0.001 },
          { translate: "0 0", zIndex: raised },
        ].map((keyframe) => ({ ...keyframe, pointerEvents: "none" })),
        { duration: FLIGHT_MS, delay, easing: "cubic-bezier(.3, .7, .3, 1)", fill: "backwards" },
      );
    }
  }
}
