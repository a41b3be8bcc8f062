/** @import {Play} from "../table/playing.js" */
import { offerLessons } from "../lessons/offer.js";

/** In pixels. Below this height the cards need all the room, and the offer waits for the lobby. */
const SHORT_SCREEN = 600;

/** Offers the lessons to a visitor who came by a link to a deal, but not in a contest, whose clock is running. @param {Play} play */
export function offerLessonsAtTable({ table, signal }) {
  if (table.feed.view.mode !== "casual" || innerHeight < SHORT_SCREEN) return;
  const offer = offerLessons(() => table.redraw());
  table.add("controls", offer, signal);
}
