/** @import {Daily, Day, Summary, Visit} from "../types.js" */
import { attemptCard } from "../features/dailies/attempt.js";
import { calendar } from "../features/dailies/calendar.js";
import { variantField } from "../features/deals/deals.js";
import { dailyLeaderboard, dailyRoute } from "../features/leaderboards/ranked.js";
import { columns, figures, gameList, heading, renderPage } from "../features/lists/lists.js";
import { count, duration, longDate } from "../lib/format.js";
import { field, html, link, panel, select, switcher, when } from "../lib/html.js";
import { navigate, remember, setTitle } from "../lib/router.js";
import { connection } from "../net/connection.js";
import { get, getVariants } from "../net/http.js";
import { asPlayer } from "../net/identity.js";
import { Leaderboard } from "../net/leaderboards.js";
import { showLive } from "../net/live.js";

const RESUMABLE_READ = 20;
const FEATURED = "featured";
const NO_RECORD = { streak: { current: 0, best: 0 }, resumable: [] };

/** The variant whose own calendar the reader is going through. It stays on a day when that was the deal of the day. */
let browsed = "";

/** @param {Visit} visit */
export async function show({ root, path, signal }) {
  const variants = await getVariants();
  const [, id = FEATURED, day = "today"] = path;
  // By the route, so that an address that names no daily is not found.
  const route = /** @type {const} */ (`daily/${encodeURIComponent(id)}/${encodeURIComponent(day)}`);
  await connection.ready();
  const ownIsBots = connection.player?.bot ?? false;
  const standings = new Leaderboard("daily", dailyRoute);
  standings.rows = history.state?.standings?.rows ?? standings.rows;
  let bots = history.state?.standings?.bots ?? ownIsBots;
  let month = 0;
  if (id === FEATURED) browsed = "";

  const page = await showLive(signal, async (live) => {
    const named = await live.read("day", async (reading) => {
      const { variant, date, ends_at } = await get(`${route}?limit=1`, reading);
      return { variant: variants[variant], date, ends_at };
    });
    const { variant, date } = named;
    if (day === "today" && connection.now() > named.ends_at) live.refresh();
    const { daily: own } = await live.follow("daily", { variant: variant.id, date, bots: ownIsBots });
    browsed = own.featured && browsed !== variant.id ? "" : variant.id;
    const [shown, days, profile] = await Promise.all([
      bots === ownIsBots ? own : live.get(`daily/${variant.id}/${date}?bots=${bots}`),
      live.optional(
        live.list(`daily/${browsed || FEATURED}`, {
          field: "days",
          key: (/** @type {Day} */ { date }) => date,
        }),
      ),
      connection.player
        ? live.optional(live.get(`players/${connection.player.id}?limit=${RESUMABLE_READ}`))
        : NO_RECORD,
    ]);
    const listed = await standings.lengthened(live, shown);

    const keepPlace = () => remember({ standings: { bots, rows: standings.rows } });
    const more = () => (standings.more(live), keepPlace());
    const tabs = switcher({ people: "People", bots: "Bots" }, shown.bots ? "bots" : "people", (kind) => {
      bots = kind === "bots";
      standings.shorten();
      keepPlace();
      live.redraw();
    });
    const begin = async () =>
      navigate(`/game/${(await asPlayer("daily", { variant: variant.id }, signal)).view.id}`);
    const projector = link(
      `/projector/daily/${variant.id}/${encodeURIComponent(day)}${shown.bots ? "?bots=true" : ""}`,
      "Show on a projector",
      "not-on-phones",
    );
    const unfinished = profile?.resumable.filter((game) => game.date && game.date < date);
    const results = [
      attemptCard(own, variant, begin),
      unfinished?.map((game) => unfinishedAttempt(game, variants[game.variant].name)),
      panel("Standings", tabs, dailyLeaderboard(listed, variant, more), projector),
      when(shown.playing.length, () => panel("Playing now", gameList(shown.playing, variants, "player"))),
    ];
    const past = panel(
      "Past days",
      calendar({
        days: (days ?? []).map((each) =>
          each.date === date ? { ...each, total: own.total, you: own.you } : each,
        ),
        chosen: date,
        offset: month,
        turn: (offset) => ((month = offset), live.redraw()),
      }),
      when(own.featured, () =>
        field(
          "Days of",
          select(
            "days",
            [
              ["", "The deal of the day"],
              [variant.id, variant.name],
            ],
            browsed,
            (chosen) => {
              browsed = chosen;
              live.redraw();
            },
          ),
        ),
      ),
    );
    const chooser = await variantField(variant.id, (chosen) => {
      navigate(`/daily/${chosen}`);
      remember({ choosing: true });
    });
    const eyebrow = `${own.featured ? "Deal of the day" : "Daily deal"} · ${longDate(date)}`;
    setTitle(`${variant.name} daily`);
    renderPage(root, [
      heading(eyebrow, variant.name, deadline(own), chooser),
      columns(results, [profile && streakPanel(profile.streak), past]),
    ]);
  });
  page.redrawEverySecond();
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
