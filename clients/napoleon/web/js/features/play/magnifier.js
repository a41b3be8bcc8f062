/** @import {Play} from "../table/playing.js" */
import { ornament } from "../../board/cards.js";
import { h } from "../../lib/dom.js";

/** Above this many cards they are drawn smaller, to stay clear of the board on a phone. */
const MANY = 26;

/** Spreads out the held pile above the table, when it is too tight to read. @param {Play} play */
export function magnifyTightPiles({ table, hand, signal }) {
  const element = h("div", { class: "magnifier small", "aria-hidden": "true" });
  function draw() {
    const source = hand.held?.source;
    const cards = source && table.board.isTight(source) ? table.frame.piles[source] : [];
    element.classList.toggle("many", cards.length > MANY);
    element.replaceChildren(...cards.map(ornament));
  }
  hand.on("change", draw, signal);
  table.add("controls", () => element, signal);
}
