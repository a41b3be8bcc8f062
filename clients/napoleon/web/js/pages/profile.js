/** @import {Figures, Profile, Summary, Variant, Visit} from "../types.js" */
/** @import {Live} from "../net/live.js" */
/** @import {Content} from "../lib/html.js" */
import { dataPanel, privacyLink } from "../features/account/data.js";
import { devicePanel, readDevices } from "../features/account/devices.js";
import { namePanel } from "../features/account/name.js";
import { switchTo } from "../features/account/switching.js";
import { challengeList } from "../features/ghosts/challenges.js";
import { reportButton } from "../features/house/report.js";
import {
  columns,
  figures,
  gameList,
  grid,
  heading,
  playerName,
  renderPage,
  tag,
} from "../features/lists/lists.js";
import { ratingPanel } from "../features/matches/ratings.js";
import { ownRaces, ownRacesPanel } from "../features/races/races.js";
import { onOwnRaceChange } from "../features/races/reminder.js";
import { seasonsPanels } from "../features/seasons/seasons.js";
import { count, duration } from "../lib/format.js";
import { button, html, link, panel, when } from "../lib/html.js";
import { complain } from "../lib/messages.js";
import { remember, setTitle } from "../lib/router.js";
import { loadStyle } from "../lib/style.js";
import { connection } from "../net/connection.js";
import { getVariants } from "../net/http.js";
import { isMe } from "../net/identity.js";
import { showLive } from "../net/live.js";

const PAGE = 20;

/** @param {Visit} visit */
export async function show({ root, path, signal }) {
  // A device link keeps its secret in the fragment, which no server or proxy sees. Nor should the history.
  const offered = /^#(token|pair)=/.test(location.hash) && location.hash;
  if (offered) history.replaceState(null, "", location.pathname);
  const [variants] = await Promise.all([getVariants(), loadStyle("account")]);
  await connection.ready();
  const id = path[1] ?? connection.player?.id;
  if (id) await showPlayer(id, variants, root, signal);
  else {
    setTitle("Profile");
    renderPage(root, withoutPlayer(signal));
  }
  if (offered) switchTo(offered, signal).catch(complain);
}

/** @param {string} id @param {Record<string, Variant>} variants @param {HTMLElement} root @param {AbortSignal} signal */
async function showPlayer(id, variants, root, signal) {
  const route = /** @type {const} */ (`players/${encodeURIComponent(id)}`);
  /** How many games of each list are shown. One more is read, to know whether there are more. */
  const shown = { resumable: PAGE, history: PAGE, ...history.state?.shown };

  let month = 0;

  /** @param {Live} live @param {Profile} profile @param {"resumable" | "history"} field */
  async function games(live, profile, field) {
    const key = (/** @type {Summary} */ game) => game.id;
    const listed =
      shown[field] > PAGE ? await live.list(route, { field, key, count: shown[field] + 1 }) : profile[field];
    const more = () => {
      shown[field] += PAGE;
      remember({ shown });
      live.redraw();
    };
    return [
      gameList(listed.slice(0, shown[field]), variants, "variant", "No finished games to show."),
      when(listed.length > shown[field], () => button("Show more", more)),
    ];
  }

  const page = await showLive(signal, async (live) => {
    const own = isMe({ id });
    await live.follow("player", { player: id });
    const [profile, { challenges }, seasons, { points }, devices, entered] = await Promise.all([
      live.get(`${route}?limit=${PAGE + 1}`),
      live.get(`players/${encodeURIComponent(id)}/challengers?limit=${PAGE}`),
      live.get(`players/${encodeURIComponent(id)}/seasons`),
      live.get(`players/${encodeURIComponent(id)}/ratings`),
      own ? live.read("devices", readDevices) : [],
      own ? live.read("own races", ownRaces) : [],
    ]);
    const resumable = own && profile.resumable.length && (await games(live, profile, "resumable"));
    const panels = [
      ownRacesPanel(entered, variants),
      panel("Statistics", statistics(profile, variants)),
      ratingPanel(profile, points),
      seasonsPanels(seasons, month, (offset) => ((month = offset), live.redraw())),
      when(resumable, () => panel("Games to resume", resumable)),
      when(challenges.length, () => panel("Latest challengers", challengeList(challenges, "", variants))),
      panel("History", await games(live, profile, "history")),
    ];
    const channel = link(`/tv/${profile.id}`, own ? "Your TV channel" : "Follow on TV");
    setTitle(profile.name);
    renderPage(root, [
      heading(own ? "Your profile" : "Player", playerName(profile), channel, totals(profile)),
      own
        ? accountBeside(
            [namePanel(profile), devicePanel(devices, signal), dataPanel(profile, signal)],
            panels,
          )
        : html`<div class="stack">${panels}</div>`,
      html`<div class="actions page-end">
        ${reportButton(profile)}${link("/house", "House rules", "button")}
      </div>`,
    ]);
  });
  onOwnRaceChange(page.refresh, signal);
}

/** The account comes first, so that on a phone it does not lie under all the games. @param {Content} account @param {Content} games */
const accountBeside = (account, games) =>
  html`<div class="columns">
    <div class="aside">${account}</div>
    <div>${games}</div>
  </div>`;

/** For a visitor who has not played, or whose token the server refuses. @param {AbortSignal} signal */
function withoutPlayer(signal) {
  const { refusal } = connection;
  const [title, headline, text] = !refusal
    ? [
        "Welcome",
        "No games yet",
        "There is no sign-up. Start any game and you are a player, with your statistics kept here.",
      ]
    : refusal.code === "forbidden"
      ? [
          "Banned",
          "The host has banned this player",
          "You can still watch. Your games are kept, and come back here if the ban is lifted.",
        ]
      : [
          "Signed out",
          "The server no longer accepts this device's token",
          "Unless the player has been deleted, your games come back with a code from another device, a current device link, or a new token from the host. Starting a game makes you a new player.",
        ];
  const forms = [when(!refusal, () => namePanel(null)), devicePanel([], signal)];
  return [
    heading("Your profile", title),
    columns([panel(headline, html`<p>${text}</p>`, privacyLink())], forms),
  ];
}

/** @param {Profile} profile */
function totals({ streak, statistics, puzzle_rating: puzzles }) {
  const sum = (/** @type {"played" | "won"} */ name) =>
    Object.values(statistics).reduce((total, row) => total + row[name] + row.hinted[name], 0);
  /** @type {[string, Content][]} */
  const rating = puzzles ? [["Puzzle rating", `${puzzles.value}${puzzles.provisional ? "?" : ""}`]] : [];
  return figures([
    ["Played", sum("played")],
    ["Won", sum("won")],
    ["Streak", count(streak.current, "day")],
    ["Best streak", count(streak.best, "day")],
    ...rating,
  ]);
}

/** @param {Profile} profile @param {Record<string, Variant>} variants */
function statistics(profile, variants) {
  /** @param {Content} name @param {Figures} figures @param {string} [best] The game with the best time. */
  const row = (name, { played, won, fewest_moves, best_ms }, best) => {
    const time = best_ms === null ? "–" : duration(best_ms);
    const cells = [
      played,
      won,
      fewest_moves ?? "–",
      best ? [time, " ", link(`/challenge/${best}`, "Race")] : time,
    ];
    return played
      ? [
          html`<tr>
            <th scope="row">${name}</th>
            ${cells.map((cell) => html`<td>${cell}</td>`)}
          </tr>`,
        ]
      : [];
  };
  const rows = Object.entries(profile.statistics).flatMap(([id, figures]) => [
    ...row(variants[id].name, figures, profile.best_games[id]),
    ...row([variants[id].name, tag("with hints")], figures.hinted),
  ]);
  for (const [id, figures] of Object.entries(profile.shared))
    rows.push(...row([variants[id].name, tag("shared")], figures));
  return rows.length
    ? grid(["Game", "Played", "Won", "Fewest moves", "Best time"], rows)
    : html`<p class="empty">Nothing to count yet.</p>`;
}
