// The device link, and the one suggestion to save it.

/** @import {Profile} from "../../types.js" */
import { fullUrl } from "../../lib/address.js";
import { ask, copy } from "../../lib/dialog.js";
import { button, html, when } from "../../lib/html.js";
import { onDevice } from "../../lib/storage.js";
import { connection } from "../../net/connection.js";

const GAMES_WORTH_KEEPING = 3;

/** @param {{id: string} | null} player */
export const noteSuggested = (player) => player && onDevice.set("suggested", player.id);

export function copyDeviceLink() {
  noteSuggested(connection.player);
  return copy(fullUrl(`/profile#token=${encodeURIComponent(connection.token ?? "")}`), "device link");
}

/** @param {Profile} profile */
export const hasSomethingToLose = ({ history }) =>
  history.length >= GAMES_WORTH_KEEPING ||
  history.some(({ status, mode }) => status === "won" || mode === "daily");

/** A view for the page that is being shown. Only the first page to ask for a player gets it. @param {() => void} redraw */
export function suggestSaving(redraw) {
  let open = connection.player !== null && onDevice.get("suggested") !== connection.player.id;
  noteSuggested(connection.player);
  const dismiss = () => {
    open = false;
    redraw();
  };
  async function explain() {
    const content = html`<p>
      There is no password here. If this browser forgets you, your device link brings your games back. Copy it
      to somewhere private, since whoever has it is you.
    </p>`;
    await ask("Save your device link", content, "Copy device link", copyDeviceLink);
    dismiss();
  }
  const view = () =>
    html`<div class="offer">
      ${button("Save your device link", explain, { icon: "key" })}
      ${button("No thanks", dismiss, { icon: "close", class: "icon-only" })}
    </div>`;
  return () => when(open, view);
}
