/** @import {Report} from "../../protocol.js" */
/** @import {Player} from "../../types.js" */
import { ask } from "../../lib/dialog.js";
import { button, field, html, link, select, when } from "../../lib/html.js";
import { toast } from "../../lib/messages.js";
import { asPlayer, isMe } from "../../net/identity.js";
import { playerName } from "../lists/lists.js";

export const REASONS = { name: "Offensive name", cheating: "Cheating", other: "Something else" };

/** @param {Player} player @param {string} [game] */
export function reportButton(player, game) {
  async function report() {
    const content = [
      html`<p>
        Only the moderators see your report about ${playerName(player)}. They go by the
        ${link("/house", "house rules")}.
      </p>`,
      field("Reason", select("reason", Object.entries(REASONS), game ? "cheating" : "name")),
      field("Note", html`<textarea name="note" rows="3" maxlength="500"></textarea>`),
    ];
    await ask(game ? "Report this game" : "Report this player", content, "Send", (signal, { reason, note }) =>
      asPlayer(
        "report",
        { player: player.id, reason: /** @type {Report["reason"]} */ (reason), game, note },
        signal,
      ),
    );
    toast("the moderators have your report");
  }
  return when(!isMe(player), () => button("Report", report, { icon: "flag" }));
}
