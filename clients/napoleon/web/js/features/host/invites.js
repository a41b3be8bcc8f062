/** @import {HostInvite} from "../../protocol.js" */
import { fullUrl } from "../../lib/address.js";
import { copy, form, openDialog } from "../../lib/dialog.js";
import { button, dotted, field, html, option, when } from "../../lib/html.js";
import { playerName } from "../lists/lists.js";
import { act, order } from "./act.js";
import { moment, listPart } from "./listing.js";

/** @param {AbortSignal} signal @param {Record<string, string>} values */
async function invite(signal, { note, bot }) {
  const code = await order(bot ? "invite-bot" : "invite", null, note, signal);
  const text = bot ? code : fullUrl(`/?invite=${code}`);
  const content = html`<p>It admits one player, and cannot be shown again.</p>
    <textarea readonly aria-label="The invite" .value=${text}></textarea>`;
  openDialog(
    "The invite",
    content,
    button("Copy", () => copy(text, "invite")),
  );
}

/** @param {HostInvite} invite */
function row({ id, note, bot, issued_at, withdrawn, player }) {
  const state = player ? html`used by ${playerName(player)}` : withdrawn ? "withdrawn" : "unused";
  return html`<strong><bdi>${note || "No note"}</bdi></strong>
    <small>${dotted([moment(issued_at), bot && "for a bot", state])}</small>
    ${when(!player && !withdrawn, () => html`<div class="actions">${button("Withdraw", () => act("uninvite", id))}</div>`)}`;
}

export function invites() {
  const fields = [
    field("Whom it is for", html`<input name="note" maxlength="100" autocomplete="off" />`),
    option(
      "For a bot",
      html`<input type="checkbox" name="bot" />`,
      "It works even where bots are turned off.",
    ),
  ];
  const top = form(fields, "Make an invite", invite);
  return listPart({
    title: "Invites",
    route: "invites",
    empty: "None yet.",
    key: ({ id }) => id,
    row,
    top,
  });
}
