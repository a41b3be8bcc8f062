// The profile's panel for a player's own data: downloading it, and deleting it.

/** @import {Player} from "../../types.js" */
import { ask } from "../../lib/dialog.js";
import { saveFile } from "../../lib/dom.js";
import { button, html, link, panel } from "../../lib/html.js";
import { toast } from "../../lib/messages.js";
import { showPage } from "../../lib/router.js";
import { onDevice } from "../../lib/storage.js";
import { connection } from "../../net/connection.js";
import { clearCookie, keepToken } from "../../net/cookie.js";
import { fetchRoute } from "../../net/http.js";
import { clearGames, unsentWarning } from "../offline/clearing.js";
import { playerName } from "../lists/lists.js";

export const privacyLink = () => link("/privacy", "What is stored, and who can see it");

/** @param {Player} player @param {AbortSignal} signal */
export function dataPanel(player, signal) {
  async function download() {
    toast("gathering your data…");
    saveFile(await fetchRoute("me/export", "blob", signal), `napoleon-${player.id}.zip`);
  }
  return panel(
    "Your data",
    html`<div class="actions">
      ${button("Download my data", download, { icon: "download" })}
      ${button("Delete my player", () => deletePlayer(player), { class: "danger" })}
    </div>`,
    privacyLink(),
  );
}

/** @param {Player} player */
async function deletePlayer(player) {
  const content = html`<p>
      <strong>${playerName(player)}</strong> will be deleted for good, with every earlier name, and all your
      devices will be signed out. This cannot be undone.
    </p>
    ${await unsentWarning(player)}
    <p class="quiet">
      Your games stay, as those of “Deleted player”. A club that you own passes to another member.
    </p>`;
  await ask("Delete your player?", content, "Delete for good", async (signal) => {
    // First, or the cookie would bring the dead token back as soon as the stored one is gone.
    await clearCookie();
    await connection.insist("forget", { name: player.name }, signal).catch((error) => {
      // If only the reply was lost, the server has since refused the token.
      if (error.resent && connection.refusal?.message.includes("deleted")) return;
      keepToken(connection.token);
      throw error;
    });
    onDevice.set("token", null);
    onDevice.set("suggested", null);
    connection.adopt({ player: null, token: null });
    connection.reconnect();
    await clearGames(player);
  });
  await showPage();
  toast("your player has been deleted");
}
