/** @import {Visit} from "../types.js" */
import { heading, renderPage } from "../features/lists/lists.js";
import { ratingsAmong } from "../features/matches/ratings.js";
import { html, link, panel, switcher } from "../lib/html.js";
import { setTitle } from "../lib/router.js";
import { showLive } from "../net/live.js";

/** @param {Visit} visit */
export async function show({ root, signal }) {
  setTitle("Ratings");
  const top = heading("Rated races", "Ratings", null, link("/match", "Race now", "button primary"));
  const note = html`<p class="quiet">
    Everyone begins at 1200, and is listed after five races. Only those found by Race now count.
  </p>`;
  const follow = ratingsAmong();
  let among = "people";

  await showLive(signal, async (live) => {
    const leaderboard = await follow(live, among === "bots");
    const groups = switcher({ people: "People", bots: "Bots" }, among, (id) => ((among = id), live.redraw()));
    renderPage(root, [top, panel("Standings", groups, leaderboard, note)], "narrow");
  });
}
