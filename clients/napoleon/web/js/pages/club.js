/** @import {ClubHome, Today} from "../protocol.js" */
/** @import {Player, Variant, Visit} from "../types.js" */
/** @import {Live} from "../net/live.js" */
import { signedOutCard } from "../features/account/refused.js";
import { copyInvitation, foundingForm, joiningForm, managePanel } from "../features/clubs/clubs.js";
import { dailyRoute, dailyLeaderboard } from "../features/leaderboards/ranked.js";
import {
  banner,
  columns,
  gameList,
  heading,
  line,
  list,
  playerName,
  renderPage,
  tag,
} from "../features/lists/lists.js";
import { ratingsAmong } from "../features/matches/ratings.js";
import { askForRace, raceList } from "../features/races/races.js";
import { seasonName, seasonPath, seasonRoute, seasonLeaderboard } from "../features/seasons/seasons.js";
import { count, longDate } from "../lib/format.js";
import { button, field, html, link, namedChoices, panel, select, switcher, when } from "../lib/html.js";
import { setTitle } from "../lib/router.js";
import { connection } from "../net/connection.js";
import { refusedWith } from "../net/errors.js";
import { getVariants } from "../net/http.js";
import { Leaderboard } from "../net/leaderboards.js";
import { showLive } from "../net/live.js";

const MEMBERS_SHOWN = 30;

/** @param {Visit} visit */
export async function show({ root, path, signal }) {
  const club = path[1];
  if (!club) return showLive(signal, (live) => showOwnClubs(live, root));
  const showHome = clubHome(club, await getVariants(), root);
  await showLive(signal, (live) =>
    showHome(live).catch((error) => {
      if (!refusedWith(error, "forbidden")) throw error;
      showDoor(club, root);
    }),
  );
}

/** @param {string} club @param {HTMLElement} root */
function showDoor(club, root) {
  const code = location.hash.match(/code=([a-z0-9]+)/)?.[1];
  const title = code ? "You are invited" : "For members only";
  setTitle(title);
  const content = code
    ? panel(
        "Join this club",
        html`<p>Its members compare their dailies and seasons, and hold races of their own.</p>`,
        joiningForm(club, code),
      )
    : panel(
        "You are not in this club",
        html`<p>Ask a member for an invitation.</p>`,
        link("/club", "Your clubs"),
      );
  renderPage(root, [heading("Club", title), content], "narrow");
}

/** @param {Live} live @param {HTMLElement} root */
async function showOwnClubs(live, root) {
  setTitle("Clubs");
  const { clubs } = await live.get("clubs");
  const own = list(
    clubs,
    ({ id, name, size }) =>
      line(`/club/${id}`, html`<bdi>${name}</bdi>`, count(size, "member"), tag("Open", "open")),
    "You are in no club. Found one, or ask a friend for an invitation.",
  );
  renderPage(root, [
    heading("Clubs", "Among friends", "Standings and races of your own, which only members see."),
    columns(signedOutCard() ?? panel("Your clubs", own), panel("A new club", foundingForm())),
  ]);
}

/** @param {string} date @param {number} days */
const daysBefore = (date, days) => new Date(Date.parse(date) - days * 86_400_000).toISOString().slice(0, 10);

/** @param {string} club @param {Record<string, Variant>} variants @param {HTMLElement} root */
function clubHome(club, variants, root) {
  const [dayTable, seasonTable] = [
    new Leaderboard("daily", dailyRoute),
    new Leaderboard("season", seasonRoute),
  ];
  const followRatings = ratingsAmong(club);
  const chosen = { variant: "featured", daysAgo: 0, season: "week", members: MEMBERS_SHOWN };
  const games = [["featured", "Deal of the day"], ...namedChoices(Object.values(variants))];

  return async (/** @type {Live} */ live) => {
    const { home } = await live.follow("club", { club });
    if (location.hash) history.replaceState(history.state, "", location.pathname);
    const [date, bots] = [daysBefore(home.date, chosen.daysAgo), connection.player?.bot];
    const [day, season, dailies, ratings] = await Promise.all([
      dayTable.follow(live, { variant: chosen.variant, date, club, bots }).catch((error) => {
        if (!refusedWith(error, "not_found")) throw error;
      }),
      // A followed `week` stays the week that it was, so it is asked for again each day.
      seasonTable.follow(live, { season: chosen.season, club, bots }, home.date),
      live.get("daily"),
      followRatings(live, bots),
    ]);
    const choose = (/** @type {Partial<typeof chosen>} */ change) => (
      Object.assign(chosen, change),
      live.redraw()
    );
    /** @param {string} label @param {"back" | "forward"} icon @param {number} daysAgo */
    const turn = (label, icon, daysAgo) =>
      button(label, () => choose({ daysAgo }), { icon, class: "icon-only", disabled: daysAgo < 0 });

    const { name, members } = home.club;
    setTitle(name);
    const past = home.races.filter(({ status }) => status === "finished");
    const coming = home.races.filter(({ status }) => status !== "finished");
    const contests = [
      today(home, dailies, variants),
      panel(
        "Races",
        raceList(coming, variants, "None is planned."),
        html`<div class="actions">
          ${button("New race", () => askForRace(home.featured, { club }), { icon: "flag" })}
          ${link(`/races?club=${club}`, "All races", "button")}
        </div>`,
      ),
      panel(
        chosen.daysAgo ? "Standings" : "Today's standings",
        html`<div class="month">
          ${turn("Earlier day", "back", chosen.daysAgo + 1)}
          <strong
            >${longDate(date, { day: "numeric", month: "long" })}${day && ` · ${variants[day.variant].name}`}</strong
          >
          ${turn("Later day", "forward", chosen.daysAgo - 1)}
        </div>`,
        field(
          "Game",
          select("variant", games, chosen.variant, (variant) => choose({ variant })),
        ),
        day
          ? dailyLeaderboard(day, variants[day.variant], () => dayTable.more(live), name)
          : html`<p class="empty">Nobody played on this day.</p>`,
      ),
      panel(
        "Season",
        switcher({ week: "Week", month: "Month" }, chosen.season, (season) => choose({ season })),
        html`<p class="quiet">${seasonName(season.season)}</p>`,
        seasonLeaderboard(season, variants, () => seasonTable.more(live), name),
        link(seasonPath(season), "Earlier seasons, and single games"),
      ),
      panel("Ratings", ratings),
    ];
    const people = [
      when(home.playing.length, () => panel("Playing now", gameList(home.playing, variants, "player"))),
      panel(
        "Members today",
        memberList(home, chosen.members, () => choose({ members: Infinity })),
        html`<p class="quiet note">Each member's best daily of today, in any game.</p>`,
      ),
      when(past.length, () => panel("Past races", raceList(past, variants, ""))),
      managePanel(home.club),
    ];
    const invite = button("Copy invitation", () => copyInvitation(home.club), { icon: "link" });
    const top = heading("Club", html`<bdi>${name}</bdi>`, count(members.length, "member"), invite);
    renderPage(root, [top, columns(contests, people)], "club");
  };
}

/** @param {ClubHome} home @param {Today} own The viewer's attempts. @param {Record<string, Variant>} variants */
function today({ club, date, featured, played }, { dailies }, variants) {
  const points = played.find(({ player }) => player.id === connection.player?.id)?.points;
  const sources = dailies.filter(({ you }) => you && you.points === points).map(({ variant }) => variant);
  const source = sources.includes(featured) ? featured : sources[0];
  const tally = `${played.length} of ${club.members.length} ${played.length === 1 ? "has" : "have"} played today.`;
  const earned = source ? ` You have ${count(points ?? 0, "point")}, from ${variants[source].name}.` : "";
  return banner(
    `Deal of the day: ${variants[featured].name}`,
    `${longDate(date)}. ${tally}${earned}`,
    link(`/daily/${featured}`, "Go to the deal", "button gold"),
  );
}

/** Those who have played come first. @param {ClubHome} home @param {number} most @param {() => void} showAll */
function memberList({ club, played }, most, showAll) {
  const points = new Map(played.map(({ player, points }) => [player.id, points]));
  const members = [
    ...played.map(({ player }) => player),
    ...club.members.filter(({ id }) => !points.has(id)),
  ];
  const toLine = (/** @type {Player} */ member) => {
    const earned = points.get(member.id);
    const result = earned === undefined ? tag("Not yet") : tag(count(earned, "point"), "open");
    return line(
      `/player/${member.id}`,
      playerName(member),
      member.id === club.owner ? "Owner" : null,
      result,
    );
  };
  return [
    list(members.slice(0, most), toLine),
    when(members.length > most, () => button("Show all", showAll)),
  ];
}
