/** @import {Daily, Day, Entry, Summary, Visit} from "../types.js" */
import { attemptCard } from "../features/dailies/attempt.js";
import { calendar } from "../features/dailies/calendar.js";
import { variantField } from "../features/deals/deals.js";
import { dailyTable } from "../features/leaderboards/ranked.js";
import { figures, gameList, heading } from "../features/lists/lists.js";
import { briefly, every, serially } from "../lib/emitter.js";
import { count, duration, longDate } from "../lib/format.js";
import { html, link, panel, render, switcher, when } from "../lib/html.js";
import { complain, guarded } from "../lib/messages.js";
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
  /** The first page of the viewer's own table, which the server pushes. @type {Daily} */
  let own = await get(`daily/${encodeURIComponent(id)}/${encodeURIComponent(day)}?bots=${ownIsBots}`, signal);
  const [variant, date] = [variants[own.variant], own.date];
  setTitle(`${variant.name} daily`);

  /** Which standings the reader has asked for. @type {{bots: boolean, rows: number}} */
  let wanted = history.state?.standings ?? { bots: ownIsBots, rows: PAGE };
  const pushedIsEnough = () => wanted.bots === ownIsBots && wanted.rows === PAGE;
  /** The standings on screen. */
  let table = own;
  /** @type {Day[]} */
  let days = [];
  /** @type {{current: number, best: number} | undefined} */
  let streak;
  /** @type {Summary[]} */
  let resumable = [];
  let month = 0;
  let ready = false;

  // All rows are read again together, since one new result moves every rank below it.
  const loadTable = serially(async () => {
    const { bots, rows } = wanted;
    const route = /** @type {const} */ (`daily/${variant.id}/${date}?bots=${bots}`);
    const key = (/** @type {Entry} */ { player }) => player.id;
    if (pushedIsEnough()) table = own;
    else {
      const first = bots === ownIsBots ? own : await get(route, signal);
      const longer = rows > PAGE && (await getList(route, { field: "standings", key, count: rows }, signal));
      table = { ...first, standings: longer || first.standings };
    }
    draw();
  });

  /** @param {typeof wanted} choice */
  function choose(choice) {
    remember({ standings: (wanted = choice) });
    loadTable().catch(complain);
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

  const begin = guarded(async () =>
    navigate(`/game/${(await asPlayer("daily", { variant: variant.id }, signal)).view.id}`),
  );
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
    const more = () => choose({ bots: table.bots, rows: table.standings.length + PAGE });
    const query = table.bots ? "?bots=true" : "";
    const projector = link(
      `/projector/daily/${variant.id}/${encodeURIComponent(day)}${query}`,
      "Show on a projector",
    );
    const tabs = switcher({ people: "People", bots: "Bots" }, table.bots ? "bots" : "people", (kind) =>
      choose({ bots: kind === "bots", rows: PAGE }),
    );
    render(
      html`<div class="page">
        ${heading(`${own.featured ? "Deal of the day" : "Daily deal"} · ${longDate(date)}`, variant.name, deadline(own), chooser)}
        <div class="columns">
          <div>
            ${attemptCard(own, variant, begin)}
            ${resumable.filter((game) => game.date && game.date < date).map((game) => unfinishedAttempt(game, variants[game.variant].name))}
            ${panel("Standings", tabs, dailyTable(table, variant, more), projector)}
            ${when(table.playing.length, () => panel("Playing now", gameList(table.playing, variants, "player")))}
          </div>
          <div>
            ${streak && streakPanel(streak)}
            ${panel("Past days", calendar({ variant: variant.id, days, chosen: date, offset: month, turn }))}
          </div>
        </div>
      </div>`,
      root,
    );
  }

  /** @param {{daily: Daily}} push */
  function accept({ daily }) {
    if (daily.variant !== variant.id || daily.date !== date) return;
    own = daily;
    days = days.map((day) => (day.date === date ? { ...day, total: own.total, you: own.you } : day));
    loadTable().catch(complain);
  }

  await Promise.all([
    connection.follow("daily", { variant: variant.id, date, bots: ownIsBots }, accept, signal),
    briefly(keepCurrent(connection.player?.id, loadRecord, signal)),
  ]);
  await loadTable();
  ready = true;
  const beganBeforeMidnight = connection.now() < own.ends_at;
  every(
    1000,
    () => (beganBeforeMidnight && connection.now() > own.ends_at + 1000 ? showPage() : draw()),
    signal,
  );
  // The server pushes neither the other table nor later pages.
  every(POLL_MS, () => document.hidden || pushedIsEnough() || loadTable().catch(complain), signal);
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
