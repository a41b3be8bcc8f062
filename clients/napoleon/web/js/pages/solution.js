/** @import {Replay} from "../features/table/replay.js" */
/** @import {Visit} from "../types.js" */
import { offerPractice } from "../features/review/practice.js";
import { showUnstored } from "../features/review/unstored.js";
import { count, longDate } from "../lib/format.js";
import { html, link } from "../lib/html.js";
import { setTitle } from "../lib/router.js";
import { get } from "../net/http.js";

/** A closed day's winning line, as a replay. @param {Visit} visit */
export async function show(visit) {
  const [, variant = "", date = "today"] = visit.path.map(encodeURIComponent);
  const line = await get(`daily/${variant}/${date}/replay`, visit.signal);
  const day = longDate(date, { day: "numeric", month: "short", year: "numeric" });
  setTitle(`Winning line, ${day}`);

  /** @param {Replay} replay */
  function introduce(replay) {
    const { feed } = replay.table;
    replay.result = () =>
      html`<div>
          <h2>Winning line</h2>
          <p class="quiet">${day}: par ${count(feed.latest.event.moves, "move")}</p>
        </div>
        ${link(`/daily/${variant}/${date}`, "Standings", "button primary")}`;
    replay.go(0);
  }
  await showUnstored(visit, line, [offerPractice, introduce]);
}
