/** @import {Daily, Day, Entry, Summary, Visit} from "../types.js" */
import { attemptCard } from "../features/dailies/attempt.js";
import { calendar } from "../features/dailies/calendar.js";
import { variantField } from "../features/deals/deals.js";
import { dailyLeaderboard } from "../features/leaderboards/ranked.js";
import { columns, figures, gameList, heading, renderPage } from "../features/lists/lists.js";
import { briefly, every, serially } from "../lib/emitter.js";
import { count, duration, longDate } from "../lib/format.js";
import { html, link, panel, switcher, when } from "../lib/html.js";
import { complain } from "../lib/messages.js";
import { navigate, remember, setTitle, showPage } from "../lib/router.js";
import { connection } from "../net/connection.js";
import { get, getList, getVariants } from "../net/http.js";
import { asPlayer, keepCurrent } from "../net/identity.js";

const PAGE = 50;
const RESUMABLE_READ = 20;
const POLL_MS = 5000;

/** @param {Visit} visit */
export async function show({ root, path, signal }) {
  const variants = await getVariants();
  const [, id = (await get("daily", signal)).featured, day = "today"] = path;
  const ownIsBots = connection.player?.bot ?? false;
  /** The first page of the viewer's own leaderboard, which the server pushes. @type {Daily} */
  let own = await get(`daily/${encodeURIComponent(id)}/${encodeURIComponent(day)}?bots=${ownIsBots}`, signal);
  const [variant, date] = [variants[own.variant], own.date];
  setTitle(`${variant.name} daily`);

  /** Which standings the reader has asked for. @type {{bots: boolean, rows: number}} */
  let wanted = history.state?.standings ?? { bots: ownIsBots, rows: PAGE };
  const pushedIsEnough = () => wanted.bots === ownIsBots && wanted.rows === PAGE;
  /** The standings on screen. */
  let shown = own;
  /** @type {Day[]} */
  let days = [];
  /** @type {{current: number, best: number} | undefined} */
  let streak;
  /** @type {Summary[]} */
  let resumable = [];
  let month = 0;
  let ready = false;

  // All rows are read again together, since one new result moves every rank below it.
  const loadStandings = serially(async () => {
    const { bots, rows } = wanted;
    const route = /** @type {const} */ (`daily/${variant.id}/${date}?bots=${bots}`);
    const key = (/** @type {Entry} */ { player }) => player.id;
    if (pushedIsEnough()) shown = own;
    else {
      const first = bots === ownIsBots ? own : await get(route, signal);
      const longer = rows > PAGE && (await getList(route, { field: "standings", key, count: rows }, signal));
      shown = { ...first, standings: longer || first.standings };
    }
    draw();
  });

  /** @param {typeof wanted} choice */
  function choose(choice) {
    remember({ standings: (wanted = choice) });
    loadStandings().catch(complain);
  }

  async function loadRecord() {
    const me = connection.player && get(`players/${connection.player.id}?limit=${RESUMABLE_READ}`, signal);
    const key = (/** @type {Day} */ { date }) => date;
    const [list, profile] = await Promise.all([
      getList(`daily/${variant.id}`, { field: "days", key }, signal),
      me,
    ]);
    [days, streak, resumable] = [list, profile?.streak ?? { current: 0, best: 0 }, profile?.resumable ?? []];
    draw();
  }

  const begin = async () =>
    navigate(`/game/${(await asPlayer("daily", { variant: variant.id }, signal)).view.id}`);
  const chooser = await variantField(variant.id, (chosen) => {
    navigate(`/daily/${chosen}`);
    remember({ choosing: true });
  });
  const turn = (/** @type {number} */ offset) => {
    month = offset;
    draw();
  };

  function draw() {
    if (!ready) return;
    const more = () => choose({ bots: shown.bots, rows: shown.standings.length + PAGE });
    const query = shown.bots ? "?bots=true" : "";
    const projector = link(
      `/projector/daily/${variant.id}/${encodeURIComponent(day)}${query}`,
      "Show on a projector",
    );
    const tabs = switcher({ people: "People", bots: "Bots" }, shown.bots ? "bots" : "people", (kind) =>
      choose({ bots: kind === "bots", rows: PAGE }),
    );
    const eyebrow = `${own.featured ? "Deal of the day" : "Daily deal"} · ${longDate(date)}`;
    const unfinished = resumable.filter((game) => game.date && game.date < date);
    const results = [
      attemptCard(own, variant, begin),
      unfinished.map((game) => unfinishedAttempt(game, variants[game.variant].name)),
      panel("Standings", tabs, dailyLeaderboard(shown, variant, more), projector),
      when(shown.playing.length, () => panel("Playing now", gameList(shown.playing, variants, "player"))),
    ];
    const past = panel(
      "Past days",
      calendar({ variant: variant.id, days, chosen: date, offset: month, turn }),
    );
    renderPage(root, [
      heading(eyebrow, variant.name, deadline(own), chooser),
      columns(results, [streak && streakPanel(streak), past]),
    ]);
  }

  /** @param {{daily: Daily}} push */
  function accept({ daily }) {
    if (daily.variant !== variant.id || daily.date !== date) return;
    own = daily;
    days = days.map((day) => (day.date === date ? { ...day, total: own.total, you: own.you } : day));
    loadStandings().catch(complain);
  }

  await Promise.all([
    connection.follow("daily", { variant: variant.id, date, bots: ownIsBots }, accept, signal),
    briefly(keepCurrent(connection.player?.id, loadRecord, signal)),
  ]);
  await loadStandings();
  ready = true;
  const beganBeforeMidnight = connection.now() < own.ends_at;
  every(
    1000,
    () => (beganBeforeMidnight && connection.now() > own.ends_at + 1000 ? showPage() : draw()),
    signal,
  );
  // The server pushes neither the other leaderboard nor later pages.
  every(POLL_MS, () => document.hidden || pushedIsEnough() || loadStandings().catch(complain), signal);
  // In a closed select, each arrow key is a change, so the next page must give it the focus again.
  if (history.state?.choosing) root.querySelector("select")?.focus();
}

/** @param {Daily} daily */
function deadline({ closed, deal, ends_at, closes_at }) {
  const now = connection.now();
  if (closed) return `Closed · deal ${deal}`;
  return now < ends_at ? `Next deal in ${duration(ends_at - now)}` : `Closes in ${duration(closes_at - now)}`;
}

/** An attempt that was begun before midnight, and can still be finished. @param {Summary} game @param {string} name */
const unfinishedAttempt = ({ id, date }, name) =>
  panel(
    `Your attempt of ${longDate(String(date), { day: "numeric", month: "long" })}`,
    html`<p>${name} can be finished until an hour after midnight.</p>
      <div class="actions">${link(`/game/${id}`, "Resume", "button primary")}</div>`,
  );

/** @param {{current: number, best: number}} streak */
const streakPanel = ({ current, best }) =>
  panel(
    "Your streak",
    figures([
      ["Current", count(current, "day")],
      ["Best", count(best, "day")],
    ]),
    html`<p class="quiet">Days in a row with any daily won.</p>`,
    link("/season", "This week's season"),
  );
