/** @import {ClubHome} from "../protocol.js" */
/** @import {Player, Visit} from "../types.js" */
/** @import {Content} from "../lib/html.js" */
import { signedOutCard } from "../features/account/refused.js";
import { copyInvitation, foundingForm, joiningForm, managePanel } from "../features/clubs/clubs.js";
import { leaveWhenOut } from "../features/clubs/membership.js";
import { variantField } from "../features/deals/deals.js";
import { dailyRoute, dailyTable } from "../features/leaderboards/ranked.js";
import { banner, gameList, heading, line, list, playerName, tag } from "../features/lists/lists.js";
import { askForRace, raceList } from "../features/races/races.js";
import { seasonName, seasonPath, seasonRoute, seasonTable } from "../features/seasons/seasons.js";
import { within } from "../lib/emitter.js";
import { count, longDate } from "../lib/format.js";
import { button, html, link, panel, render, switcher, when } from "../lib/html.js";
import { complain, guarded } from "../lib/messages.js";
import { setTitle, showPage } from "../lib/router.js";
import { connection } from "../net/connection.js";
import { refusedWith } from "../net/errors.js";
import { get, getVariants } from "../net/http.js";
import { followTable } from "../net/leaderboards.js";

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
    render(html`<div class="page narrow">${heading("Club", title, null, null)}${content}</div>`, root);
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
  render(
    html`<div class="page">
      ${heading("Clubs", "Among friends", "Tables and races of your own, which only members see.", null)}
      <div class="columns">
        ${signedOutCard() ?? panel("Your clubs", own)}${panel("A new club", foundingForm())}
      </div>
    </div>`,
    root,
  );
}

/** @param {Visit} visit @param {ClubHome} home */
async function showHome({ root, signal }, home) {
  history.replaceState(history.state, "", location.pathname);
  const variants = await getVariants();
  const [club, date, bots] = [home.club.id, home.date, connection.player?.bot];
  /** Each table as last sent, ready to draw. @type {Record<string, () => Content>} */
  const tables = {};
  /** @type {Record<string, AbortController>} */
  const following = {};
  let [length, everyone] = ["week", false];

  /** Ends the following of the table that this one replaces. @param {string} table */
  function anew(table) {
    following[table]?.abort();
    return (following[table] = within(signal)).signal;
  }

  /** @param {string} table @param {() => Content} content */
  function update(table, content) {
    tables[table] = content;
    draw();
  }

  /** @param {string} variant */
  const followDay = (variant) =>
    followTable(
      "daily",
      { variant, date, club, bots },
      dailyRoute,
      (table, more) => update("day", () => dailyTable(table, variants[variant], more, home.club.name)),
      anew("day"),
    );

  /** @param {string} season */
  const followSeason = (season) =>
    followTable(
      "season",
      { season: (length = season), club, bots },
      seasonRoute,
      (table, more) =>
        update("season", () => [
          html`<p class="quiet">${seasonName(table.season)}</p>`,
          seasonTable(table, variants, more, home.club.name),
          link(seasonPath(table), "Earlier seasons, and single games"),
        ]),
      anew("season"),
    );

  const chooser = await variantField(home.featured, (variant) => followDay(variant).catch(complain));
  const newEvent = button(
    "New event",
    guarded(() => askForRace(home.featured, { club })),
    { icon: "flag" },
  );

  const eventActions = html`<div class="actions">
    ${newEvent}${link(`/races?club=${club}`, "All events", "button")}
  </div>`;

  function showEveryone() {
    everyone = true;
    draw();
  }

  function draw() {
    if (!tables.day || !tables.season) return;
    const { name, members } = home.club;
    setTitle(name);
    const invite = button("Copy invitation", () => copyInvitation(home.club), { icon: "link" });
    const lengths = switcher({ week: "Week", month: "Month" }, length, (season) =>
      followSeason(season).catch(complain),
    );
    const past = home.races.filter(({ status }) => status === "finished");
    const coming = home.races.filter(({ status }) => status !== "finished");
    render(
      html`<div class="page club">
        ${heading("Club", html`<bdi>${name}</bdi>`, count(members.length, "member"), invite)}
        <div class="columns">
          <div>
            ${today(home, variants[home.featured].name)}
            ${panel("Events", raceList(coming, variants, "None is planned."), eventActions)}
            ${panel("Today's table", chooser, tables.day())} ${panel("Season", lengths, tables.season())}
          </div>
          <div>
            ${when(home.playing.length, () => panel("Playing now", gameList(home.playing, variants, "player")))}
            ${panel("Members today", memberList(home, everyone ? Infinity : MEMBERS_SHOWN, showEveryone))}
            ${when(past.length, () => panel("Past events", raceList(past, variants, "")))}
            ${managePanel(home.club)}
          </div>
        </div>
      </div>`,
      root,
    );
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
