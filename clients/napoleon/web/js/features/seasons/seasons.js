// Seasons as pages show them: their names, their leaderboards, and a player's record in them.

/** @import {PlayerSeasons, Podium, Season, SeasonEntry} from "../../protocol.js" */
/** @import {Variant} from "../../types.js" */
import { count, longDate } from "../../lib/format.js";
import { html, panel, repeat, when } from "../../lib/html.js";
import { query } from "../../net/leaderboards.js";
import { month } from "../dailies/calendar.js";
import { POINTS_NOTE, leaderboard } from "../leaderboards/ranked.js";
import { grid, line, rankRow, tag, unitCell } from "../lists/lists.js";

/** Such as "Week 52, 2026" or "December 2026". @param {string} id */
export function seasonName(id) {
  const [year, week] = id.split("-W");
  return week ? `Week ${Number(week)}, ${year}` : longDate(`${id}-01`, { month: "long", year: "numeric" });
}

/** @param {Pick<Season, "season" | "variant" | "bots" | "club">} shown */
export const seasonPath = ({ season, variant, bots, club }) =>
  `/season/${season}${query({ variant, bots, club })}`;

/** @param {Season} shown */
export const seasonRoute = ({ season, variant, bots, club }) =>
  `seasons/${season}${query({ variant, bots, club })}`;

/** @param {SeasonEntry} entry */
const row = (entry) =>
  rankRow(entry, [
    unitCell(entry.points, "point", "points"),
    unitCell(entry.days, "day"),
    html`<td data-unit="won">${entry.won}</td>`,
  ]);

/** @param {Season} shown @param {Record<string, Variant>} variants @param {() => void} more @param {string} [club] Its name. */
export function seasonLeaderboard(shown, variants, more, club) {
  const games =
    shown.variant === "featured" ? "Deals of the day" : shown.variant && variants[shown.variant].name;
  return leaderboard(shown, {
    draw: (entries) =>
      grid(
        ["Rank", "Player", "Points", "Days", "Won"],
        repeat(entries, ({ player }) => player.id, row),
        "standings",
      ),
    detail: ({ points, days, won }) => `${count(points, "point")} · ${count(days, "day")} · ${won} won`,
    whenEmpty: shown.finished ? "Nobody scored in this season." : "No points yet.",
    title: [club, seasonName(shown.season), games, shown.bots && "Bots"],
    path: seasonPath(shown),
    route: seasonRoute(shown),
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
