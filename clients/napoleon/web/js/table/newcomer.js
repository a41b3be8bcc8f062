/** @import {Play} from "./playing.js" */
import { offerLessons } from "../ui/offer.js";

/** For a visitor who came by a link to a deal. In a contest, the clock is running. @param {Play} play */
export function offerLessonsAtTable({ table, signal }) {
  if (table.feed.view.mode !== "casual") return;
  const offer = offerLessons(() => table.redraw());
  table.add("controls", offer, signal);
}
