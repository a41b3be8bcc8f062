/** @import {Race, Visit} from "../types.js" */
import { favouriteVariant } from "../features/deals/deals.js";
import { columns, heading, renderPage } from "../features/lists/lists.js";
import { askForRace, raceList } from "../features/races/races.js";
import { button, html, link, panel, when } from "../lib/html.js";
import { setTitle } from "../lib/router.js";
import { getVariants } from "../net/http.js";
import { query } from "../net/leaderboards.js";
import { showLive } from "../net/live.js";

const PAGE = 10;
const LISTS = [
  { status: "running", title: "Under way", whenEmpty: "No race is under way." },
  { status: "open", title: "Open to join", whenEmpty: "No race is open." },
  { status: "finished", title: "Finished", whenEmpty: "No race has finished yet." },
];

/** @param {Visit} visit */
export async function show({ root, signal }) {
  setTitle("Races");
  const variants = await getVariants();
  const club = new URLSearchParams(location.search).get("club") ?? undefined;
  const lengths = LISTS.map(() => PAGE);
  const newRace = button("New race", async () => askForRace((await favouriteVariant()).id, { club }), {
    icon: "flag",
  });

  const actions = html`<div class="actions">
    ${when(!club, () => [link("/match", "Race now", "button primary"), link("/ratings", "Ratings", "button")])}${newRace}
  </div>`;

  await showLive(signal, async (live) => {
    /** @param {typeof LISTS[0]} list @param {number} at */
    async function section({ status, title, whenEmpty }, at) {
      const wanted = { field: "races", key: (/** @type {Race} */ race) => race.id, count: lengths[at] + 1 };
      const reading = live.list(`races${query({ status, club })}`, wanted);
      const races = await (status === "finished" ? live.optional(reading) : reading);
      const more = () => ((lengths[at] += PAGE), live.redraw());
      return (
        races &&
        panel(
          title,
          raceList(races.slice(0, lengths[at]), variants, whenEmpty),
          when(races.length > lengths[at], () => button("Show more", more)),
        )
      );
    }
    const [holder, [running, open, finished]] = await Promise.all([
      club && live.get(`clubs/${encodeURIComponent(club)}`),
      Promise.all(LISTS.map(section)),
    ]);
    const above = holder
      ? link(`/club/${club}`, html`<bdi>${holder.name}</bdi>`)
      : "Everyone gets the same deal";
    renderPage(root, [heading(above, "Races", null, actions), columns([running, open], finished, "even")]);
  });
}
