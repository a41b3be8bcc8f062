/** @import {Hand} from "./hand.js" */

const DRAG_PIXELS = 6;
const DOUBLE_CLICK_MS = 450;

/** Clicks, double-clicks and drags, by mouse, pen or finger. @param {Hand} hand @param {AbortSignal} signal */
export function listenToPointer(hand, signal) {
  const { board } = hand;
  /** @type {{id: number, name: string, depth: number, x: number, y: number, cards?: HTMLElement[]} | null} */
  let press = null;
  let dragged = false;
  let byMouse = true;
  let last = { name: "", at: 0 };

  /** @param {Event} event */
  function locate(event) {
    const element = /** @type {HTMLElement} */ (event.target);
    const name = element.closest("[data-pile]")?.getAttribute("data-pile");
    if (!name) return null;
    const { cards } = board.piles[name];
    const at = cards.indexOf(element);
    return { name, depth: at < 0 ? 1 : cards.length - at, onCard: at >= 0 };
  }

  /** The pile under the pointer if it takes the card, else a legal one that the card touches, else any. @param {PointerEvent} event @param {HTMLElement} card */
  function dropTarget({ clientX: x, clientY: y }, card) {
    const box = card.getBoundingClientRect();
    const { targets } = hand;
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
    return best.score && best.name !== press?.name ? best.name : null;
  }

  /** @param {MouseEvent} event */
  function click(event) {
    if (dragged && event.detail) return;
    const place = locate(event);
    if (!place) return hand.cancel();
    const quick = event.timeStamp - last.at < DOUBLE_CLICK_MS;
    // The stock draws on its own click, so a click on the waste straight after only completes that move.
    const completesDraw = quick && last.name === "stock" && place.name === "waste";
    const repeated = byMouse && event.detail > 1 && place.name !== "stock";
    if ((quick || repeated) && last.name === place.name && hand.held?.source === place.name) hand.put();
    else if (repeated) {
      // A surplus click picks nothing up, but a further pair of them is another double-click.
      if (event.detail > 2 && event.detail % 2 === 0) hand.sendToBestPlace(place.name);
    } else if (!completesDraw) hand.touch(place.name, place.depth);
    last = { name: place.name, at: event.timeStamp };
  }

  /** @param {PointerEvent} event */
  function down(event) {
    if (press?.cards) return;
    dragged = false;
    byMouse = event.pointerType === "mouse";
    const place = locate(event);
    press =
      place?.onCard && !event.button
        ? { ...place, id: event.pointerId, x: event.pageX, y: event.pageY }
        : null;
  }

  /** @param {PointerEvent} event */
  function move(event) {
    if (press?.id !== event.pointerId) return;
    const [x, y] = [event.pageX - press.x, event.pageY - press.y];
    if (!press.cards) {
      if (Math.hypot(x, y) < DRAG_PIXELS) return;
      hand.pick(press.name, press.depth);
      press.cards = board.piles[press.name].cards.slice(-hand.size);
      dragged = true;
      for (const card of press.cards) for (const flight of card.getAnimations()) flight.cancel();
    }
    if (!hand.held) return end(event);
    for (const card of press.cards) {
      card.classList.add("dragged");
      card.style.translate = `${x}px ${y}px`;
    }
    const target = dropTarget(event, press.cards[0]);
    board.mark("over", target && hand.targets.includes(target) ? [target] : []);
  }

  /** @param {PointerEvent} event */
  function end(event) {
    if (press?.id !== event.pointerId) return;
    const { cards, x, y } = press;
    if (cards) {
      const target = event.type === "pointerup" && dropTarget(event, cards[0]);
      // A click with an unsteady hand leaves the card picked up.
      const slipped = Math.hypot(event.pageX - x, event.pageY - y) < 3 * DRAG_PIXELS;
      if (slipped && press.name === "stock") hand.draw();
      else if (target && !slipped) hand.put(target);
      else if (!slipped) hand.drop();
      board.release(cards);
    }
    press = null;
  }

  signal.addEventListener("abort", () => board.release(press?.cards ?? []));
  board.element.addEventListener("click", click, { signal });
  board.element.addEventListener("pointerdown", down, { signal });
  // Otherwise Chromium takes a quick drag for a fling, and swallows the next tap.
  board.element.addEventListener("touchmove", (event) => press?.cards && event.preventDefault(), {
    signal,
    passive: false,
  });
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", end, { signal });
  addEventListener("pointercancel", end, { signal });
}
