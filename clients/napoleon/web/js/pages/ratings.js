/** @import {Visit} from "../types.js" */
import { heading, renderPage } from "../features/lists/lists.js";
import { followRatings } from "../features/matches/ratings.js";
import { inTurn } from "../lib/emitter.js";
import { html, link, panel, switcher } from "../lib/html.js";
import { complain } from "../lib/messages.js";
import { setTitle } from "../lib/router.js";

/** @param {Visit} visit */
export async function show({ root, signal }) {
  setTitle("Ratings");
  const nextSignal = inTurn(signal);
  const top = heading("Rated races", "Ratings", null, link("/match", "Race now", "button primary"));
  const note = html`<p class="quiet">
    Everyone begins at 1200, and is listed after five races. Only those found by Race now count.
  </p>`;

  /** @param {string} among @returns {Promise<void>} */
  function follow(among) {
    const groups = switcher({ people: "People", bots: "Bots" }, among, (id) => follow(id).catch(complain));
    return followRatings(
      { bots: among === "bots" },
      (leaderboard) => renderPage(root, [top, panel("Standings", groups, leaderboard, note)], "narrow"),
      nextSignal(),
    );
  }

  await follow("people");
}
