/** @import {Race, Visit} from "../types.js" */
import { favouriteVariant } from "../features/deals/deals.js";
import { columns, heading, renderPage } from "../features/lists/lists.js";
import { askForRace, raceList } from "../features/races/races.js";
import { briefly, serially } from "../lib/emitter.js";
import { button, html, link, panel, when } from "../lib/html.js";
import { setTitle, showPage } from "../lib/router.js";
import { connection } from "../net/connection.js";
import { refusedWith } from "../net/errors.js";
import { get, getList, getVariants } from "../net/http.js";
import { query } from "../net/leaderboards.js";

const PAGE = 10;
const REFRESH_MS = 10_000;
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
  const holder = club && (await get(`clubs/${encodeURIComponent(club)}`, signal));
  const above = holder
    ? link(`/club/${club}`, html`<bdi>${holder.name}</bdi>`)
    : "Everyone gets the same deal";
  const lengths = LISTS.map(() => PAGE);
  const newRace = button("New race", async () => askForRace((await favouriteVariant()).id, { club }), {
    icon: "flag",
  });

  /** @param {typeof LISTS[0]} list @param {number} at */
  async function section({ status, title, whenEmpty }, at) {
    const wanted = { field: "races", key: (/** @type {Race} */ race) => race.id, count: lengths[at] + 1 };
    const races = await getList(`races${query({ status, club })}`, wanted, signal);
    const more = () => {
      lengths[at] += PAGE;
      return load();
    };
    return panel(
      title,
      raceList(races.slice(0, lengths[at]), variants, whenEmpty),
      when(races.length > lengths[at], () => button("Show more", more)),
    );
  }

  let /** @type {unknown} */ running, /** @type {unknown} */ open, /** @type {unknown} */ finished;
  const loadFinished = serially(async () => {
    finished = await section(LISTS[2], 2);
    draw();
  });

  const load = serially(async () => {
    [running, open] = await Promise.all([...LISTS.slice(0, 2).map(section), briefly(loadFinished())]);
    draw();
  });

  function draw() {
    if (!open) return;
    renderPage(root, [heading(above, "Races", null, newRace), columns([running, open], finished, "even")]);
  }

  await load();
  /** Unless the viewer is out of the club, the lists stay and the next refresh tries again. @param {unknown} error */
  const failed = (error) => void (refusedWith(error, "forbidden", "not_found") && showPage());
  const refresh = () => connection.online && !document.hidden && load().catch(failed);
  const timer = setInterval(refresh, REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", refresh, { signal });
}
