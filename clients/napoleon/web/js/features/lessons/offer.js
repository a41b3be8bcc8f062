import { button, html, link, when } from "../../lib/html.js";
import { onDevice } from "../../lib/storage.js";

export const noteOffered = () => onDevice.set("lessons", "offered");

/**
 * The offer of the lessons, as a view for the page that is being shown. Only the first page to ask gets it,
 * and only on a device that has not played.
 * @param {() => void} redraw
 */
export function offerLessons(redraw) {
  let open = !onDevice.get("lessons") && !onDevice.get("variant");
  noteOffered();
  const dismiss = () => {
    open = false;
    redraw();
  };
  const view = () =>
    html`<div class="offer">
      <p>New here? ${link("/learn", "Learn in two minutes")}</p>
      ${button("No thanks", dismiss, { icon: "close", class: "icon-only" })}
    </div>`;
  return () => when(open, view);
}
