/** @import {Entry, Summary, Today, Variant, Visit} from "../types.js" */
import { ornament } from "../board/cards.js";
import { thumbnail } from "../board/thumbnail.js";
import { hasSomethingToLose, suggestSaving } from "../features/account/link.js";
import { askForDeal, dealPath, favouriteVariant } from "../features/deals/deals.js";
import { offerLessons } from "../features/lessons/offer.js";
import { gameList, line, progress, tag } from "../features/lists/lists.js";
import { askForRace, ownRaces, ownRacesPanel, raceList } from "../features/races/races.js";
import { onOwnRaceChange } from "../features/races/reminder.js";
import { ownGames } from "../game/saved.js";
import { pilesOf } from "../game/words.js";
import { count, isLive } from "../lib/format.js";
import { button, dotted, html, link, panel, render, when } from "../lib/html.js";
import { setTitle } from "../lib/router.js";
import { connection } from "../net/connection.js";
import { getVariants } from "../net/http.js";
import { showLive } from "../net/live.js";

const RESUMABLE_SHOWN = 4;
const OPEN_SHOWN = 3;
const LIVE_SHOWN = 6;

/** Nothing that the server says is waited for long, since the games need none of it. @param {Visit} visit */
export async function show({ root, signal }) {
  setTitle("Solitaire");
  const [variants, favourite] = await Promise.all([getVariants(), favouriteVariant()]);
  const [top, choice] = [hero(favourite), chooser(variants, favourite)];
  const offer = offerLessons(() => page.redraw());
  /** @type {(() => unknown) | undefined} */
  let suggestion;

  const page = await showLive(signal, async (live) => {
    const { player } = connection;
    const [lobby, today, profile, entered = []] = await Promise.all([
      live.optional(live.follow("lobby", {})),
      live.optional(live.get("daily")),
      player && live.optional(live.get(`players/${player.id}`)),
      live.optional(live.read("own races", ownRaces)),
    ]);
    if (profile && hasSomethingToLose(profile)) suggestion ??= suggestSaving(live.redraw);
    const away = connection.troubled;
    const [latest, ...others] = away ? await gamesOnDevice() : (profile?.resumable ?? []);
    const open = (lobby?.races ?? []).filter(({ id }) => !entered.some((own) => own.id === id));
    const playing = (lobby?.games ?? []).slice(0, LIVE_SHOWN);
    const further = [
      when(others.length, () => resume(away ? others : others.slice(0, RESUMABLE_SHOWN), variants)),
      when(!away && open.length, () =>
        panel("Open races", raceList(open.slice(0, OPEN_SHOWN), variants, ""), link("/races", "All races")),
      ),
      when(!away && lobby, () =>
        panel(
          "Live games",
          gameList(playing, variants, "player", "Nobody is playing just now."),
          link("/tv", "Watch TV"),
        ),
      ),
    ];
    render(
      html`${top}
        <div class="page lobby">
          <ul class="lines featured">
            ${latest && resumeLine(latest, variants[latest.variant])}
            ${away ? needsServer("/daily", "Deal of the day") : today && dealOfTheDay(today, variants)}
            ${away ? needsServer("/match", "Race now") : raceNow(lobby?.online)}
            ${line("/puzzle", "Puzzle", "For a spare minute", tag("Solve", "open"))}
          </ul>
          ${when(entered.length, () => html`<div class="wide">${ownRacesPanel(entered, variants)}</div>`)}
          ${offer()} ${suggestion?.()} ${choice}
          <div class="stack">${further}</div>
        </div>`,
      root,
    );
  });
  onOwnRaceChange(page.refresh, signal);
  connection.on("state", page.redraw, signal);
}

const gamesOnDevice = async () =>
  (await ownGames())
    .map(({ id, view }) => ({ ...view, id, ghost: Boolean(view.ghost) }))
    .filter(({ status }) => isLive(status));

/** @param {Variant} favourite */
const hero = (favourite) =>
  html`<div class="hero">
    <div class="page">
      <div>
        <h1>Plan the campaign. <br />Bring every card home.</h1>
        <p>Nine games of patience named for an emperor, where planning counts for more than luck.</p>
        <div class="actions">
          ${link(dealPath(favourite.id, "winnable"), `Play ${favourite.name}`, "button gold")}
        </div>
      </div>
      <div class="fan">${["TD", "AC", "KH", "QD", "JS"].map(ornament)}</div>
    </div>
  </div>`;

/** @param {Record<string, Variant>} variants @param {Variant} favourite */
const chooser = (variants, favourite) =>
  html`<section class="games">
    <h2>Choose a game</h2>
    <ul class="tiles">
      ${Object.values(variants).map(tile)}
    </ul>
    <div class="actions">
      ${link("/learn", "How to play", "button")} ${button("New race", () => askForRace(favourite.id))}
      ${button("Deal by number", () => askForDeal(favourite.id))}
      ${link("/record", "Open a record", "button")}
    </div>
  </section>`;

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

/** @param {Summary} game @param {Variant} variant */
const resumeLine = ({ id, mode, moves, home }, { name, cards }) =>
  line(
    `/game/${id}`,
    "Resume",
    dotted([name, mode !== "casual" && mode, count(moves, "move")]),
    progress(home, cards),
  );

/** @param {Summary[]} games @param {Record<string, Variant>} variants */
const resume = (games, variants) =>
  panel("More games to resume", gameList(games, variants, "variant"), link("/profile", "All your games"));

/** @param {number} [online] */
const raceNow = (online) =>
  line(
    "/match",
    "Race now",
    dotted(["A rated race", online && `${online.toLocaleString("en")} online`]),
    tag("Race", "open"),
  );

/** @param {string} path @param {string} title */
const needsServer = (path, title) => line(path, title, "Needs the server", null);

/** @param {Today} today @param {Record<string, Variant>} variants */
const dealOfTheDay = ({ dailies, featured }, variants) =>
  dailies
    .filter(({ variant }) => variant === featured)
    .map(({ variant, total, par, you }) =>
      line(
        `/daily/${variant}`,
        "Deal of the day",
        dotted([variants[variant].name, par && `par ${par}`, total && count(total, "result")]),
        attemptTag(you),
      ),
    );

/** @param {Entry | null} you */
function attemptTag(you) {
  if (!you) return tag("Play", "open");
  if (isLive(you.status)) return tag("Resume", "open");
  if (you.voided) return tag("Voided");
  if (you.held) return tag("Held");
  return tag(
    (you.status === "won" ? "Won" : you.moves ? `${you.home} home` : "Played") +
      (you.rank ? ` · #${you.rank}` : ""),
    you.status ?? "",
  );
}
