/** @import {Play} from "../table/playing.js" */
import { button, html, when } from "../../lib/html.js";
import { collectable } from "../../rules/collect.js";

/** Offers to play the rest, once a collect would bring every card home. @param {Play} play */
export function offerFinish({ table, queue, hand, signal }) {
  const { variant } = table;
  // The table is redrawn far more often than a card moves, and with two decks the answer takes a search.
  let [judged, finishes] = ["", false];
  function canFinish() {
    const { piles, event } = table.frame;
    const [board, left] = [JSON.stringify(piles), variant.cards - event.home];
    if (board !== judged)
      [judged, finishes] = [board, left > 0 && collectable(variant, piles).length === left];
    return finishes;
  }
  function finish() {
    hand.drop();
    queue.collect();
  }
  const offer = () =>
    html`<p class="finish-offer">
      Only safe moves are left. ${button("Finish", finish, { class: "primary" })}
    </p>`;
  table.add("status", () => when(canFinish(), offer), signal);
}
