// Removing a player's games from this device, when the player leaves it.
/** @import {Player} from "../../types.js" */
import { allSaved } from "../../game/saved.js";
import { kept } from "../../lib/device.js";
import { ask } from "../../lib/dialog.js";
import { count } from "../../lib/format.js";
import { html, when } from "../../lib/html.js";
import { takeLock } from "../../lib/locks.js";
import { onDevice } from "../../lib/storage.js";

/** @param {"game" | "unsent"} kind @param {Player} player */
const heldFor = async (kind, player) => (await allSaved(kind)).filter(([, { owner }]) => owner === player.id);

/** For a question that leads to `clearGames`: what would be lost, if anything. @param {Player} player */
export async function unsentWarning(player) {
  const { length } = await heldFor("unsent", player);
  return when(
    length,
    () =>
      html`<p>
        <strong>This device has moves in ${count(length, "game")} that the server has not stored.</strong>
        They will be lost.
      </p>`,
  );
}

/** @param {Player} player @param {("game" | "unsent")[]} kinds */
export async function clearGames(player, kinds = ["unsent", "game"]) {
  for (const kind of kinds)
    for (const [name] of await heldFor(kind, player)) {
      // Taking the lock stops a tab that would write the game again.
      const lock = await takeLock(name, { steal: true });
      await kept.remove(name);
      lock.abort();
    }
  for (const [name, { owner }] of await kept.all("puzzle")) if (owner === player.id) await kept.remove(name);
  for (const name of ["collects", "pauses"]) onDevice.set(name, null);
}

/** For a player whose token the server no longer knows. Unsent moves stay unless the reader lets them go. @param {Player} player */
export async function clearSignedOut(player) {
  await clearGames(player, ["game"]);
  if (!(await heldFor("unsent", player)).length) return;
  const content = html`<p><bdi>${player.name}</bdi> has been signed out here.</p>
    ${await unsentWarning(player)}
    <p class="quiet">If you cancel, they are kept, and stored when that player signs in here again.</p>`;
  await ask("Discard unsent moves?", content, "Discard", () => clearGames(player));
}
