// The panels of one's own profile: the name, and playing on another device.

/** @import {Player} from "../types.js" */
import { fullUrl } from "../net/address.js";
import { connection } from "../net/connection.js";
import { asPlayer, isMe, ownerOf } from "../net/identity.js";
import { ask, copy, form } from "./dialog.js";
import { button, field, html, panel, when } from "./html.js";
import { playerName } from "./lists.js";
import { toast } from "./messages.js";
import { showPage } from "./router.js";
import { onDevice } from "./storage.js";

/** @param {Player | null} player @param {AbortSignal} signal */
export function namePanel(player, signal) {
  const input = html`<input
    name="name"
    required
    autocomplete="nickname"
    dir="auto"
    value=${player?.name ?? ""}
  />`;
  const rename = async (/** @type {Record<string, string>} */ { name }) => {
    connection.player = (await asPlayer("rename", { name }, signal)).player;
    await showPage();
    toast("name saved");
  };
  return panel("Name", form(field("Shown in standings and races", input), "Save name", rename));
}

export function devicePanel() {
  const { token } = connection;
  const copyLink = () => copy(fullUrl(`/profile#token=${encodeURIComponent(token ?? "")}`), "device link");
  const input = html`<input
    name="link"
    required
    autocomplete="off"
    autocapitalize="off"
    spellcheck="false"
  />`;
  return panel(
    "Another device",
    when(
      token,
      () =>
        html`<p class="quiet">
            Open your device link there to play as yourself. Keep it secret: whoever has it is you.
          </p>
          ${button("Copy device link", copyLink, { icon: "link" })}`,
    ),
    form(field("Or paste a device link or token", input), "Use it here", ({ link }) => switchTo(link)),
  );
}

/** Becomes the player of a device link or token, after asking. @param {string} text */
export async function switchTo(text) {
  const pasted = decodeURIComponent(text.replace(/^.*#token=/s, ""));
  const token = pasted.replace(/[\s"'<>]/g, "").replace(/[^\w-]+$/, "");
  const owner = await ownerOf(token);
  if (isMe(owner)) return toast("you are that player already");
  const current = connection.player;
  const content = html`<p>This device will play as <strong>${playerName(owner)}</strong>.</p>
    ${current && html`<p class="quiet">To come back as ${playerName(current)} you will need that player's device link, so copy it first.</p>`}`;
  await ask("Switch player?", content, "Switch", () => onDevice.set("token", token));
  connection.reconnect();
  showPage();
}
