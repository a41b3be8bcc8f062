/** @import {OpenReport} from "../../protocol.js" */
import { button, dotted, html, link, when } from "../../lib/html.js";
import { REASONS } from "../house/report.js";
import { playerName } from "../lists/lists.js";
import { act } from "./act.js";
import { moment, listPart } from "./listing.js";
import { playerActions, playerTitle } from "./people.js";

/** @param {OpenReport} report */
function row({ about, author, reason, game, note, at }) {
  const facts = [
    REASONS[reason],
    html`from ${playerName(author)}`,
    moment(at),
    game && link(`/game/${game}`, "The game"),
  ];
  return html`${playerTitle(about)}<small>${dotted(facts)}</small>
    ${when(note, () => html`<blockquote dir="auto">${note}</blockquote>`)}
    <div class="actions">
      ${button("Close their reports", () => act("close-reports", about.player.id), { class: "primary" })}
      ${game && button("Void the game", () => act("void", game))} ${playerActions(about)}
    </div>`;
}

export const reports = () =>
  listPart({
    title: "Reports",
    route: "reports",
    empty: "No report is open.",
    key: ({ id }) => id,
    row,
  });
