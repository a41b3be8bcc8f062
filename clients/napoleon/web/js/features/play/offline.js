/** @import {Play} from "../table/playing.js" */
import { count } from "../../lib/format.js";
import { button, html, link, when } from "../../lib/html.js";
import { navigate, showPage } from "../../lib/router.js";
import { connection } from "../../net/connection.js";
import { isWon } from "../../rules/position.js";
import { dealPath } from "../deals/deals.js";
import { celebrate } from "./confetti.js";

/** What becomes of a game played without the server: a win, its storing, another tab, or a second line. @param {Play} play */
export function followOfflinePlay({ table, queue, signal }) {
  const { feed, variant } = table;
  queue.on("stored", (id) => navigate(`/game/${id}`, { replace: true }), signal);

  const won = () => connection.troubled && isWon(variant, table.frame.piles);
  queue.on("moved", () => won() && celebrate(table), signal);
  const result = () =>
    html`<div class="result">
      <div>
        <h2>${feed.view.closes_at ? "All cards are home" : "You won!"}</h2>
        <p class="quiet">${count(table.frame.event.moves, "move")}</p>
      </div>
      ${link(dealPath(variant.id, "winnable"), "New deal", "button primary")}
    </div>`;
  const elsewhere = () =>
    html`<div class="notice">
      <p>This game has gone on in another tab.</p>
      ${button("Play here", showPage)}
    </div>`;
  table.add("notices", () => (queue.closed ? elsewhere() : when(won(), result)), signal);

  // With the table's signal, since the other device may have ended this game.
  queue.on(
    "parted",
    (id) => {
      const notice = html`<div class="notice">
        <p>This is how the game went on elsewhere. Your moves here are a game of their own.</p>
        ${link(`/game/${id}`, "Open your line", "button")}
      </div>`;
      table.add("notices", () => notice);
      table.redraw();
    },
    table.signal,
  );
}
