// Seasons as pages show them: their names, their tables, and a player's record in them.

/** @import {PlayerSeasons, Podium, Season, SeasonEntry} from "../../protocol.js" */
/** @import {Variant} from "../../types.js" */
import { count, longDate } from "../../lib/format.js";
import { html, link, nothing, panel, repeat, when } from "../../lib/html.js";
import { isMe } from "../../net/identity.js";
import { query } from "../../net/leaderboards.js";
import { month } from "../dailies/calendar.js";
import { POINTS_NOTE, rankedTable } from "../leaderboards/ranked.js";
import { grid, line, playerName, tag } from "../lists/lists.js";

/** Such as "Week 52, 2026" or "December 2026". @param {string} id */
export function seasonName(id) {
  const [year, week] = id.split("-W");
  return week ? `Week ${Number(week)}, ${year}` : longDate(`${id}-01`, { month: "long", year: "numeric" });
}

/** @param {Pick<Season, "season" | "variant" | "bots" | "club">} table */
export const seasonPath = ({ season, variant, bots, club }) =>
  `/season/${season}${query({ variant, bots, club })}`;

/** @param {Season} table */
export const seasonRoute = ({ season, variant, bots, club }) =>
  `seasons/${season}${query({ variant, bots, club })}`;

/** @param {SeasonEntry} entry */
const row = (entry) =>
  html`<tr class=${isMe(entry.player) ? "mine" : nothing}>
    <td><span class="rank rank-${entry.rank}">${entry.rank}</span></td>
    <th scope="row">${link(`/player/${entry.player.id}`, playerName(entry.player))}</th>
    <td class="points" data-unit=${entry.points === 1 ? "point" : "points"}>${entry.points}</td>
    <td data-unit=${entry.days === 1 ? "day" : "days"}>${entry.days}</td>
    <td data-unit="won">${entry.won}</td>
  </tr>`;

/** @param {Season} table @param {Record<string, Variant>} variants @param {() => void} more @param {string} [club] Its name. */
export function seasonTable(table, variants, more, club) {
  const games =
    table.variant === "featured" ? "Deals of the day" : table.variant && variants[table.variant].name;
  return rankedTable(table, {
    draw: (entries) =>
      grid(
        ["Rank", "Player", "Points", "Days", "Won"],
        repeat(entries, ({ player }) => player.id, row),
        "standings",
      ),
    detail: ({ points, days, won }) => `${count(points, "point")} · ${count(days, "day")} · ${won} won`,
    whenEmpty: table.finished ? "Nobody scored in this season." : "No points yet.",
    title: [club, seasonName(table.season), games, table.bots && "Bots"],
    path: seasonPath(table),
    route: seasonRoute(table),
    more,
  });
}

/** @param {Podium} place */
const podiumLine = ({ season, rank, points, total }) =>
  line(
    `/season/${season}`,
    seasonName(season),
    `${count(points, "point")} · of ${count(total, "player")}`,
    tag(["First", "Second", "Third"][rank - 1], rank === 1 ? "won" : ""),
  );

/** For a profile. @param {PlayerSeasons} record @param {number} offset @param {(offset: number) => void} turn */
export function seasonsPanels({ today, days, podiums }, offset, turn) {
  const byDate = new Map(days.map((day) => [day.date, day]));
  /** @param {string} date @param {number} number */
  function cell(date, number) {
    const day = byDate.get(date);
    if (!day) return html`<span>${number}</span>`;
    const state = day.won ? "won" : "played";
    const label = `${longDate(date)}, ${state}, ${count(day.points, "point")}`;
    return html`<span class=${state} role="img" title=${label} aria-label=${label}>${number}</span>`;
  }
  const calendar = month({
    newest: today,
    oldest: days.at(-1)?.date ?? today,
    chosen: today,
    offset,
    turn,
    cell,
  });
  return when(
    days.length,
    () =>
      html`<div class="pair">
        ${panel("Days won", calendar, html`<p class="quiet">Gold for a daily won, green for one played.</p>`)}
        ${panel(
          "Podium places",
          podiums.length
            ? html`<ul class="lines podiums">
                ${podiums.map(podiumLine)}
              </ul>`
            : html`<p class="empty">The first three of each finished week and month are kept here.</p>`,
          html`<p class="quiet note">${POINTS_NOTE}</p>`,
        )}
      </div>`,
  );
}
