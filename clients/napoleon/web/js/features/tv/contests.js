// A race's or a daily's leaderboard, in the one form that a screen shows.

/** @import {Daily, Entry, Fields, Race} from "../../types.js" */
import { count, duration } from "../../lib/format.js";
import { html, nothing } from "../../lib/html.js";
import { connection } from "../../net/connection.js";
import { byBestPoint, playerName, progress } from "../lists/lists.js";

/** @typedef {{entries: Entry[], closed: boolean, daily?: Daily}} Contest The entries are in order of rank. */

const ROWS = 10;

/** @param {string} id @param {(contest: Contest & {race: Race}) => void} show @param {AbortSignal} signal */
export function followRace(id, show, signal) {
  const accept = (/** @type {{race: Race}} */ { race }) =>
    race.id === id && show({ entries: byBestPoint(race.entrants), closed: race.status === "finished", race });
  return connection.follow("race", { race: id }, accept, signal);
}

/** @param {Fields<"daily.watch">} fields @param {(contest: Contest & {daily: Daily}) => void} show @param {AbortSignal} signal */
export function followDaily(fields, show, signal) {
  const accept = (/** @type {{daily: Daily}} */ { daily }) =>
    show({ entries: daily.standings, closed: daily.closed, daily });
  return connection.follow("daily", fields, accept, signal);
}

/** @param {Contest} contest @param {number} cards @param {string} [marked] A game's id. */
export function leaders({ entries, daily }, cards, marked) {
  // A daily's winners are ranked by their moves, and a race's by their time.
  const win = (/** @type {Entry["moves"]} */ moves, /** @type {Entry["ms"]} */ ms) =>
    html`<span class="tag won"
      ><span>Won in</span> ${daily ? count(moves ?? 0, "move") : duration(ms ?? 0)}</span
    >`;
  const row = (/** @type {Entry} */ { rank, player, game, status, home, moves, ms }) =>
    html`<li class=${game && game === marked ? "marked" : nothing}>
      <span class="place">${rank ?? "–"}</span>
      <span class="name">${playerName(player)}</span>
      ${status === "won" ? win(moves, ms) : status && progress(home ?? 0, cards)}
    </li>`;
  return html`<ol class="leaders" aria-label="Standings" tabindex="0">
    ${entries.slice(0, ROWS).map(row)}
  </ol>`;
}
