/** @import {ClubHome} from "../protocol.js" */
/** @import {Player, Visit} from "../types.js" */
/** @import {Content} from "../lib/html.js" */
import { signedOutCard } from "../features/account/refused.js";
import { copyInvitation, foundingForm, joiningForm, managePanel } from "../features/clubs/clubs.js";
import { leaveWhenOut } from "../features/clubs/membership.js";
import { variantField } from "../features/deals/deals.js";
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
import { followRatings } from "../features/matches/ratings.js";
import { askForRace, raceList } from "../features/races/races.js";
import { seasonName, seasonPath, seasonRoute, seasonLeaderboard } from "../features/seasons/seasons.js";
import { inTurn } from "../lib/emitter.js";
import { count, longDate } from "../lib/format.js";
import { button, html, link, panel, switcher, when } from "../lib/html.js";
import { complain } from "../lib/messages.js";
import { setTitle, showPage } from "../lib/router.js";
import { connection } from "../net/connection.js";
import { refusedWith } from "../net/errors.js";
import { get, getVariants } from "../net/http.js";
import { followLeaderboard } from "../net/leaderboards.js";

const MEMBERS_SHOWN = 30;

/** @param {Visit} visit */
export async function show(visit) {
  const { root, path, signal } = visit;
  if (!path[1]) return showOwnClubs(visit);
  try {
    await showHome(visit, await get(`clubs/${encodeURIComponent(path[1])}/home`, signal));
  } catch (error) {
    if (!refusedWith(error, "forbidden")) throw error;
    const code = location.hash.match(/code=([a-z0-9]+)/)?.[1];
    const title = code ? "You are invited" : "For members only";
    setTitle(title);
    const content = code
      ? panel(
          "Join this club",
          html`<p>Its members compare their dailies and seasons, and hold races of their own.</p>`,
          joiningForm(path[1], code),
        )
      : panel(
          "You are not in this club",
          html`<p>Ask a member for an invitation.</p>`,
          link("/club", "Your clubs"),
        );
    renderPage(root, [heading("Club", title), content], "narrow");
  }
}

/** @param {Visit} visit */
async function showOwnClubs({ root, signal }) {
  setTitle("Clubs");
  const { clubs } = await get("clubs", signal);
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

/** @param {Visit} visit @param {ClubHome} home */
async function showHome({ root, signal }, home) {
  history.replaceState(history.state, "", location.pathname);
  const variants = await getVariants();
  const [club, date, bots] = [home.club.id, home.date, connection.player?.bot];
  /** Each leaderboard as last sent, ready to draw. @type {Record<string, () => Content>} */
  const leaderboards = {};
  const [nextDay, nextSeason] = [inTurn(signal), inTurn(signal)];
  let [length, everyone] = ["week", false];

  /** @param {"day" | "season" | "ratings"} which @param {() => Content} content */
  function update(which, content) {
    leaderboards[which] = content;
    draw();
  }

  /** @param {string} variant */
  const followDay = (variant) =>
    followLeaderboard(
      "daily",
      { variant, date, club, bots },
      dailyRoute,
      (shown, more) => update("day", () => dailyLeaderboard(shown, variants[variant], more, home.club.name)),
      nextDay(),
    );

  /** @param {string} season */
  const followSeason = (season) =>
    followLeaderboard(
      "season",
      { season: (length = season), club, bots },
      seasonRoute,
      (shown, more) =>
        update("season", () => [
          html`<p class="quiet">${seasonName(shown.season)}</p>`,
          seasonLeaderboard(shown, variants, more, home.club.name),
          link(seasonPath(shown), "Earlier seasons, and single games"),
        ]),
      nextSeason(),
    );

  const chooser = await variantField(home.featured, (variant) => followDay(variant).catch(complain));
  const newRace = button("New race", () => askForRace(home.featured, { club }), { icon: "flag" });

  const raceActions = html`<div class="actions">
    ${newRace}${link(`/races?club=${club}`, "All races", "button")}
  </div>`;

  function showEveryone() {
    everyone = true;
    draw();
  }

  function draw() {
    if (!leaderboards.day || !leaderboards.season) return;
    const { name, members } = home.club;
    setTitle(name);
    const invite = button("Copy invitation", () => copyInvitation(home.club), { icon: "link" });
    const lengths = switcher({ week: "Week", month: "Month" }, length, (season) =>
      followSeason(season).catch(complain),
    );
    const past = home.races.filter(({ status }) => status === "finished");
    const coming = home.races.filter(({ status }) => status !== "finished");
    const contests = [
      today(home, variants[home.featured].name),
      panel("Races", raceList(coming, variants, "None is planned."), raceActions),
      panel("Today's standings", chooser, leaderboards.day()),
      panel("Season", lengths, leaderboards.season()),
      when(leaderboards.ratings, () => panel("Ratings", leaderboards.ratings())),
    ];
    const people = [
      when(home.playing.length, () => panel("Playing now", gameList(home.playing, variants, "player"))),
      panel("Members today", memberList(home, everyone ? Infinity : MEMBERS_SHOWN, showEveryone)),
      when(past.length, () => panel("Past races", raceList(past, variants, ""))),
      managePanel(home.club),
    ];
    const top = heading("Club", html`<bdi>${name}</bdi>`, count(members.length, "member"), invite);
    renderPage(root, [top, columns(contests, people)], "club");
  }

  /** @param {{home: ClubHome}} push */
  function accept(push) {
    home = push.home;
    if (home.date === date) draw();
    else showPage();
  }

  leaveWhenOut(() => club, signal);
  await Promise.all([
    connection.follow("club", { club }, accept, signal),
    followDay(home.featured),
    followSeason(length),
    followRatings({ club, bots }, (content) => update("ratings", () => content), signal),
  ]);
}

/** @param {ClubHome} home @param {string} game */
function today({ club, date, featured, played }, game) {
  const own = played.find(({ player }) => player.id === connection.player?.id);
  const tally = `${played.length} of ${club.members.length} ${played.length === 1 ? "has" : "have"} played today.`;
  return banner(
    `Deal of the day: ${game}`,
    `${longDate(date)}. ${tally}${own ? ` You have ${count(own.points, "point")}.` : ""}`,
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
