/** @import {Hand} from "./hand.js" */
import { settings } from "../lib/settings.js";

/**
 * @typedef {{name: string, depth: number, onCard: boolean, seq: number}} Spot A pile, how far from its top,
 *   and the game's latest event when the player pointed there.
 */

const DRAG_PIXELS = 6;
/** A press that ends within this distance is a click by an unsteady hand. */
const SLIP_PIXELS = 18;
const DOUBLE_CLICK_MS = 450;
/** With one-tap play, a second tap this soon is the habit of double-clicking, and must not play the next card. */
const HABIT_MS = 250;

/** Clicks, double-clicks and drags, by mouse, pen or finger. @param {Hand} hand @param {AbortSignal} signal */
export function listenToPointer(hand, signal) {
  const { board } = hand;
  /**
   * The latest press. `held` is what the hand held before it, and `cards` are those being dragged.
   * @type {{id: number, spot: Spot | null, x: number, y: number, byMouse: boolean, held: Hand["held"],
   *   down: boolean, moved?: boolean, cards?: HTMLElement[]} | null}
   */
  let press = null;
  let last = { name: "", depth: 0, at: 0, played: false, seq: 0 };

  /** @param {Spot | null} spot @param {number} at @param {number} clicks In a row, as the system counts a mouse's. */
  function activate(spot, at, clicks) {
    if (!spot) return hand.cancel();
    const { name, depth } = spot;
    const quick = at - last.at < DOUBLE_CLICK_MS;
    const again = (quick || clicks > 1) && last.name === name && last.depth === depth && !last.played;
    // A double-click means the card of its first click.
    if (hand.overtaken(name, again ? last.seq : spot.seq)) return;
    const before = hand.queue.frame.event.moves;
    if (name === "stock") hand.draw();
    else if (settings().oneTap) {
      if (!(last.played && last.name === name && at - last.at < HABIT_MS)) hand.tap(name, depth);
    } else if (clicks > 2 ? clicks % 2 === 0 : again && (clicks === 2 || hand.held?.source === name))
      hand.sendToBestPlace(name, depth);
    // The stock draws on its own click, so a click on the waste straight after only completes that move.
    else if (clicks < 2 && !(quick && last.name === "stock" && name === "waste")) hand.choose(name, depth);
    last = { name, depth, at, played: hand.queue.frame.event.moves !== before, seq: spot.seq };
  }

  /** @param {MouseEvent} event */
  function click(event) {
    // A screen reader's click comes with no press. Otherwise it counts where the press began.
    const pressed = event.detail ? press : null;
    press = null;
    if (pressed?.moved) return;
    activate(
      pressed ? pressed.spot : locate(hand, event),
      event.timeStamp,
      pressed?.byMouse ? event.detail : 1,
    );
  }

  /** @param {PointerEvent} event */
  function down(event) {
    if (press?.cards || event.button) return;
    const { pointerId: id, pageX: x, pageY: y, pointerType } = event;
    const spot = locate(hand, event);
    press = { id, x, y, spot, byMouse: pointerType === "mouse", held: hand.held, down: true };
  }

  /** @param {PointerEvent} event */
  function move(event) {
    if (!press?.down || press.id !== event.pointerId || !press.spot?.onCard) return;
    const [x, y] = [event.pageX - press.x, event.pageY - press.y];
    const distance = Math.hypot(x, y);
    press.moved ||= distance >= DRAG_PIXELS;
    if (!press.cards) {
      if (distance < (press.held ? SLIP_PIXELS : DRAG_PIXELS)) return;
      if (hand.overtaken(press.spot.name, press.spot.seq)) return void (press.down = false);
      hand.pick(press.spot.name, press.spot.depth);
    }
    const cards = hand.held ? board.piles[press.spot.name].cards.slice(-hand.size) : [];
    board.release((press.cards ?? []).filter((card) => !cards.includes(card)));
    press.cards = cards;
    for (const card of cards) {
      for (const flight of card.getAnimations()) flight.cancel();
      card.classList.add("dragged");
      card.style.translate = `${x}px ${y}px`;
    }
    const target = dropTarget(hand, event, cards[0]);
    board.mark("over", target && hand.targets.includes(target) ? [target] : []);
  }

  /** @param {PointerEvent} event */
  function end(event) {
    if (!press?.down || press.id !== event.pointerId) return;
    const { cards = [], x, y, spot, held, moved } = press;
    Object.assign(press, { down: false, cards: undefined });
    if (!moved) return;
    const target = dropTarget(hand, event, cards[0]);
    if (event.type === "pointercancel") hand.drop();
    else if (Math.hypot(event.pageX - x, event.pageY - y) < SLIP_PIXELS) {
      hand.held = held;
      hand.refresh();
      activate(spot, event.timeStamp, 1);
    } else if (target) hand.put(target);
    else hand.drop();
    board.release(cards);
  }

  signal.addEventListener("abort", () => board.release(press?.cards ?? []));
  board.element.addEventListener("click", click, { signal });
  board.element.addEventListener("pointerdown", down, { signal });
  // Otherwise Chromium takes a quick drag for a fling, and swallows the next tap.
  board.element.addEventListener("touchmove", (event) => press?.moved && event.preventDefault(), {
    signal,
    passive: false,
  });
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", end, { signal });
  addEventListener("pointercancel", end, { signal });
}

/** @param {Hand} hand @param {Event} event @returns {Spot | null} */
function locate({ board, queue }, event) {
  const element = /** @type {HTMLElement} */ (event.target);
  const name = element.closest("[data-pile]")?.getAttribute("data-pile");
  if (!name) return null;
  const { cards } = board.piles[name];
  const at = cards.indexOf(element);
  return { name, depth: at < 0 ? 1 : cards.length - at, onCard: at >= 0, seq: queue.feed.latest.event.seq };
}

/**
 * The pile under the pointer if it takes the card, else a legal one that the card touches, else any.
 * @param {Hand} hand @param {PointerEvent} event @param {HTMLElement | undefined} card
 */
function dropTarget({ board, held, targets }, { clientX: x, clientY: y }, card) {
  if (!card) return null;
  const box = card.getBoundingClientRect();
  const candidates = Object.entries(board.piles).map(([name, { element }]) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const wide = Math.max(0, Math.min(right, box.right) - Math.max(left, box.left));
    const high = Math.max(0, Math.min(bottom, box.bottom) - Math.max(top, box.top));
    const share = (wide * high) / (box.width * box.height);
    const pointed = x >= left && x <= right && y >= top && y <= bottom;
    const touched = share > 0.2 || pointed;
    return { name, score: touched ? share + Number(pointed) + (targets.includes(name) ? 2 : 0) : 0 };
  });
  const best = candidates.reduce((a, b) => (b.score > a.score ? b : a));
  return best.score && best.name !== held?.source ? best.name : null;
}
