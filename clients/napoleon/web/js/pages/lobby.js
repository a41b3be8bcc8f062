/** @import {Entry, Race, Summary, Today, Variant, Visit} from "../types.js" */
import { ornament } from "../board/cards.js";
import { thumbnail } from "../board/thumbnail.js";
import { hasSomethingToLose, suggestSaving } from "../features/account/link.js";
import { askForDeal, dealPath, favouriteVariant } from "../features/deals/deals.js";
import { offerLessons } from "../features/lessons/offer.js";
import { gameList, line, tag } from "../features/lists/lists.js";
import { askForRace, ownRaces, ownRacesPanel, raceList } from "../features/races/races.js";
import { onOwnRaceChange } from "../features/races/reminder.js";
import { pilesOf } from "../game/words.js";
import { briefly, every, serially } from "../lib/emitter.js";
import { count, isLive, longDate } from "../lib/format.js";
import { button, dotted, html, link, panel, render, when } from "../lib/html.js";
import { complain } from "../lib/messages.js";
import { setTitle } from "../lib/router.js";
import { connection } from "../net/connection.js";
import { get, getVariants } from "../net/http.js";
import { keepCurrent } from "../net/identity.js";

const RESUMABLE_SHOWN = 4;
const OPEN_SHOWN = 3;
const LIVE_SHOWN = 8;

/** @param {Visit} visit */
export async function show({ root, signal }) {
  setTitle("Solitaire");
  const variants = await getVariants();
  const favourite = await favouriteVariant();
  const tiles = Object.values(variants).map(tile);
  const fan = ["TD", "AC", "KH", "QD", "JS"].map(ornament);
  const newRace = button("New race", () => askForRace(favourite.id), { class: "ghost" });

  /** @type {{games: Summary[], races: Race[], online: number} | undefined} */
  let live;
  /** @type {Today | undefined} */
  let today;
  /** @type {Summary[]} */
  let resumable = [];
  /** @type {Race[]} */
  let entered = [];

  const offer = offerLessons(draw);
  /** @type {(() => unknown) | undefined} */
  let suggestion;

  function draw() {
    if (!live || !today) return;
    const open = live.races.filter(({ id }) => !entered.some((own) => own.id === id)).slice(0, OPEN_SHOWN);
    const games = gameList(
      live.games.slice(0, LIVE_SHOWN),
      variants,
      "player",
      "Nobody is playing just now.",
    );
    render(
      html`${hero(favourite, live.online, newRace, fan)}
        <div class="page lobby">
          ${when(entered.length, () => html`<div class="resume">${ownRacesPanel(entered, variants)}</div>`)}
          ${dealOfTheDay(today, variants)} ${offer()} ${suggestion?.()}
          ${when(resumable.length, () => resume(resumable, variants))}
          ${when(open.length, () => wide(panel("Open races", raceList(open, variants, ""), link("/races", "All races"))))}
          <section class="games">
            <h2>Choose a game</h2>
            <ul class="tiles">
              ${tiles}
            </ul>
            <p class="quiet">Have a game as text? ${link("/record", "Open a record")}</p>
          </section>
          ${dailies(today, variants)} ${wide(panel("Live games", games, link("/tv", "Watch TV")))}
        </div>`,
      root,
    );
  }

  const loadOwn = serially(async () => {
    const profile = connection.player && (await get(`players/${connection.player.id}`, signal));
    resumable = profile?.resumable ?? [];
    if (profile && hasSomethingToLose(profile)) suggestion ??= suggestSaving(draw);
    draw();
  });

  const loadEntered = serially(async () => {
    entered = await ownRaces(signal);
    draw();
  });

  async function load() {
    [today] = await Promise.all([get("daily", signal), briefly(Promise.all([loadOwn(), loadEntered()]))]);
    draw();
  }

  const accept = (/** @type {typeof live} */ lobby) => {
    live = lobby;
    draw();
  };
  onOwnRaceChange(() => loadEntered().catch(complain), signal);
  await Promise.all([
    connection.follow("lobby", {}, accept, signal),
    keepCurrent(connection.player?.id, load, signal),
  ]);
  every(5000, () => today && connection.now() > today.ends_at && load().catch(complain), signal);
}

/** @param {Variant} favourite @param {number} online @param {unknown} newRace @param {unknown} fan */
const hero = (favourite, online, newRace, fan) =>
  html`<div class="hero">
    <div class="page">
      <div>
        <h1>Plan the campaign. <br />Bring every card home.</h1>
        <p>Nine games of patience named for an emperor, where planning counts for more than luck.</p>
        <div class="actions">
          ${link(dealPath(favourite.id, "winnable"), `Play ${favourite.name}`, "button gold")}
          ${link("/match", online ? `Race now · ${online.toLocaleString("en")} online` : "Race now", "button gold")}
          ${newRace} ${button("Deal by number", () => askForDeal(favourite.id), { class: "ghost" })}
          ${link("/learn", "How to play", "button ghost")}
        </div>
      </div>
      <div class="fan">${fan}</div>
    </div>
  </div>`;

/** @param {Variant} variant */
function tile(variant) {
  const cells = pilesOf(variant, "cell").length;
  const extra = cells
    ? count(cells, "cell")
    : pilesOf(variant, "heap", "stock").map((name) => `a ${variant.piles[name]}`)[0];
  const detail = dotted([count(variant.decks, "deck"), count(pilesOf(variant, "row").length, "row"), extra]);
  const content = html`${thumbnail(variant)}<strong>${variant.name}</strong>${difficulty(variant)}<small
      >${detail}</small
    >`;
  return html`<li>${link(dealPath(variant.id, "winnable"), content)}</li>`;
}

/** @param {Variant} variant */
const difficulty = ({ guide }) =>
  html`<span class="difficulty" title=${guide.summary}
    ><span aria-hidden="true">${"●".repeat(guide.difficulty).padEnd(3, "○")}</span> ${guide.label}</span
  >`;

/** @param {Summary[]} games @param {Record<string, Variant>} variants */
function resume(games, variants) {
  const rest = when(games.length > RESUMABLE_SHOWN, () => link("/profile", "All your games"));
  const lines = gameList(games.slice(0, RESUMABLE_SHOWN), variants, "variant");
  return html`<div class="resume">${panel("Games to resume", lines, rest)}</div>`;
}

/** Across both of the lobby's columns. @param {unknown} content */
const wide = (content) => html`<div class="wide">${content}</div>`;

/** @param {Today} today @param {Record<string, Variant>} variants */
const dealOfTheDay = (today, variants) =>
  html`<ul class="lines featured">
    ${today.dailies
      .filter(({ variant }) => variant === today.featured)
      .map(({ variant, total, par, you }) =>
        line(
          `/daily/${variant}`,
          `Deal of the day: ${variants[variant].name}`,
          dotted(["The same cards for everyone", par && `par ${par}`, total && count(total, "result")]),
          attemptTag(you),
        ),
      )}
  </ul>`;

/** @param {Today} today @param {Record<string, Variant>} variants */
function dailies(today, variants) {
  const lines = today.dailies.map(({ variant, total, you, par }) =>
    line(
      `/daily/${variant}`,
      variants[variant].name,
      dotted([par && `Par ${par}`, total ? count(total, "result") : "No results yet"]),
      attemptTag(you),
    ),
  );
  return panel(
    "Today's dailies",
    html`<p class="quiet">${longDate(today.date)}</p>
      <ul class="lines">
        ${lines}
      </ul>`,
  );
}

/** @param {Entry | null} you */
function attemptTag(you) {
  if (!you) return tag("Play", "open");
  if (isLive(you.status)) return tag("Resume", "open");
  if (you.voided) return tag("Voided");
  if (you.held) return tag("Held");
  return tag(
    (you.status === "won" ? "Won" : `${you.home} home`) + (you.rank ? ` · #${you.rank}` : ""),
    you.status ?? "",
  );
}
