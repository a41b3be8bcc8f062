/** @import {Player} from "../../types.js" */
import { form } from "../../lib/dialog.js";
import { field, html, panel } from "../../lib/html.js";
import { toast } from "../../lib/messages.js";
import { showPage } from "../../lib/router.js";
import { connection } from "../../net/connection.js";
import { asPlayer } from "../../net/identity.js";

/** @param {Player | null} player */
export function namePanel(player) {
  const input = html`<input
    name="name"
    required
    autocomplete="nickname"
    dir="auto"
    value=${player?.name ?? ""}
  />`;
  const renamed = async (/** @type {{player: Player}} */ reply) => {
    connection.player = reply.player;
    await showPage();
    toast("name saved");
  };
  return panel(
    "Name",
    form(
      field("Shown in standings and races", input),
      "Save name",
      (signal, { name }) => asPlayer("rename", { name }, signal),
      renamed,
    ),
  );
}
