/** @import {Entry, Profile, Race, Summary, Today, Variant, Visit} from "../types.js" */
import { pilesOf } from "../game/words.js";
import { connection } from "../net/connection.js";
import { get, getVariants } from "../net/http.js";
import { ornament } from "../table/cards.js";
import { thumbnail } from "../table/thumbnail.js";
import { askForDeal, askForRace, dealPath, favouriteVariant } from "../ui/deals.js";
import { button, dotted, fill, h, link, panel } from "../ui/dom.js";
import { every } from "../ui/emitter.js";
import { count, duration, isLive, longDate } from "../ui/format.js";
import { gameLine, line, list, playerName } from "../ui/lists.js";
import { complain, guarded } from "../ui/messages.js";
import { setTitle } from "../ui/router.js";

const RESUMABLE_SHOWN = 4;
const LIVE_SHOWN = 8;

/** @param {Visit} visit */
export async function show({ root, signal }) {
  setTitle("Solitaire");
  const variants = await getVariants();
  const favourite = await favouriteVariant();
  const [resume, dailies, races, live] = [h("div", "resume"), h("div"), h("div"), h("div")];
  const newRace = button(
    "New race",
    guarded(() => askForRace(favourite.id)),
    { icon: "flag" },
  );
  const games = h(
    "section",
    "games",
    h("h2", "", "Choose a game"),
    h("ul", "tiles", Object.values(variants).map(tile)),
  );
  const page = h(
    "div",
    "page lobby",
    resume,
    games,
    panel("Today's dailies", dailies),
    h("div", "pair", panel("Open races", races, newRace), panel("Live games", live)),
  );

  /** @param {{games: Summary[], races: Race[]}} lobby */
  function showLive(lobby) {
    fill(
      races,
      list(
        lobby.races.map((race) => raceLine(race, variants[race.variant])),
        "No race is open. Start one and send its link to a friend.",
      ),
    );
    fill(
      live,
      list(
        lobby.games.slice(0, LIVE_SHOWN).map((game) => gameLine(game, variants, "player")),
        "Nobody is playing just now.",
      ),
    );
  }

  let endsAt = Infinity;
  async function showDailies() {
    endsAt = Infinity;
    /** @type {Today} */
    const today = await get("daily", signal);
    endsAt = today.ends_at;
    const lines = today.dailies.map(({ variant, total, you }) =>
      line(
        `/daily/${variant}`,
        variants[variant].name,
        total ? count(total, "result") : "No results yet",
        attemptTag(you),
      ),
    );
    fill(dailies, h("p", "quiet", longDate(today.date)), list(lines, ""));
  }

  async function showResumable() {
    if (!connection.player) return;
    /** @type {Profile} */
    const { resumable } = await get(`players/${connection.player.id}`, signal);
    const lines = resumable.slice(0, RESUMABLE_SHOWN).map((game) => gameLine(game, variants, "variant"));
    const rest = resumable.length > lines.length && link("/profile", "All your games");
    fill(resume, lines.length > 0 && panel("Games to resume", list(lines, ""), rest));
  }

  await Promise.all([connection.follow("lobby", {}, showLive, signal), showDailies(), showResumable()]);
  root.replaceChildren(hero(favourite), page);
  every(5000, () => connection.now() > endsAt && showDailies().catch(complain), signal);
}

/** @param {Variant} favourite */
function hero(favourite) {
  const words = h(
    "div",
    "",
    h("h1", "", "Plan the campaign. ", h("br"), "Bring every card home."),
    h("p", "", "Nine games of patience named for an emperor, where planning counts for more than luck."),
    h(
      "div",
      "actions",
      link(dealPath(favourite.id, "winnable"), `Play ${favourite.name}`, "button gold"),
      button(
        "Deal by number",
        guarded(() => askForDeal(favourite.id)),
        { class: "ghost" },
      ),
    ),
  );
  return h(
    "div",
    "hero",
    h("div", "page", words, h("div", "fan", ["TD", "AC", "KH", "QD", "JS"].map(ornament))),
  );
}

/** @param {Variant} variant */
function tile(variant) {
  const cells = pilesOf(variant, "cell").length;
  const extra = cells
    ? count(cells, "cell")
    : pilesOf(variant, "heap", "stock").map((name) => `a ${variant.piles[name]}`)[0];
  const detail = dotted([count(variant.decks, "deck"), count(pilesOf(variant, "row").length, "row"), extra]);
  const content = [thumbnail(variant), h("strong", "", variant.name), h("small", "", detail)];
  return h("li", "", link(dealPath(variant.id, "winnable"), content));
}

/** @param {Entry | null} you */
function attemptTag(you) {
  if (!you) return h("span", "tag open", "Play");
  if (isLive(you.status)) return h("span", "tag open", "Resume");
  return h("span", `tag ${you.status}`, [
    you.status === "won" ? "Won" : `${you.home} home`,
    you.rank && ` · #${you.rank}`,
  ]);
}

/** @param {Race} race @param {Variant} variant */
function raceLine(race, variant) {
  const host = race.entrants.find(({ player }) => player.id === race.host);
  const detail = dotted([
    host && h("span", "", playerName(host.player)),
    count(race.entrants.length, "player"),
    `${duration(race.seconds * 1000)} limit`,
  ]);
  return line(`/race/${race.id}`, variant.name, detail, h("span", "tag open", "Join"));
}
