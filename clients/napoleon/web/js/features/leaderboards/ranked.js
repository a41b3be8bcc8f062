// What the leaderboards of dailies and seasons have in common.

/** @import {Daily, Player, Variant} from "../../types.js" */
/** @import {Content} from "../../lib/html.js" */
import { count, duration } from "../../lib/format.js";
import { button, html, when } from "../../lib/html.js";
import { isMe } from "../../net/identity.js";
import { query } from "../../net/leaderboards.js";
import { standings } from "../lists/lists.js";
import { resultButtons } from "./results.js";

export const POINTS_NOTE =
  "Points: up to 50 for cards brought home, or 50 to 100 for a win, by its moves against par. " +
  "Each day's best attempt counts for the season.";

/**
 * The rows, the viewer's own place if it is further down, what points are, and ways to take the leaderboard away.
 * @template {{rank: number | null, player: Player}} E
 * @param {{standings: E[], neighbours: E[], total: number}} ranked
 * @param {{draw: (entries: E[]) => Content, detail: (entry: E) => string, whenEmpty: string, title: unknown[],
 *   path: string, route: string, more: () => void}} parts Falsy parts of the title are left out.
 */
export function leaderboard({ standings: entries, neighbours, total }, parts) {
  const { draw, detail, whenEmpty, path, route, more } = parts;
  const note = html`<p class="quiet note">${POINTS_NOTE}</p>`;
  if (!entries.length) return [html`<p class="empty">${whenEmpty}</p>`, note];
  const nearby = entries.some(({ player }) => isMe(player)) ? [] : neighbours;
  const results = () => ({
    title: parts.title.filter(Boolean).join(" · "),
    path,
    route,
    rows: [...entries, ...nearby.filter(({ player }) => isMe(player))].map((e) => ({
      ...e,
      detail: detail(e),
    })),
  });
  return html`${draw(entries)} ${when(entries.length < total, () => button("Show more", more))}
  ${when(
    nearby.length,
    () =>
      html`<h3>Around you</h3>
        ${draw(nearby)}`,
  )}
  ${note} ${resultButtons(results)}`;
}

/** @param {Daily} daily */
export const dailyRoute = ({ variant, date, bots, club }) =>
  `daily/${variant}/${date}${query({ bots, club })}`;

/** @param {Daily} daily @param {Variant} variant @param {() => void} more @param {string} [club] Its name. */
export function dailyLeaderboard(daily, variant, more, club) {
  const { closed, bots, date } = daily;
  const nobody = bots ? "No bot played on this day." : "Nobody played on this day.";
  return leaderboard(daily, {
    draw: (entries) => standings(entries, variant.cards, daily.par),
    detail: ({ points, home, moves, ms }) =>
      [
        count(points ?? 0, "point"),
        `${home}/${variant.cards}`,
        count(moves ?? 0, "move"),
        duration(ms ?? 0),
      ].join(" · "),
    whenEmpty: closed ? nobody : bots ? "No results from bots yet." : "No results yet.",
    title: [club, `${variant.name} daily`, date, daily.par && `par ${daily.par}`, bots && "Bots"],
    path: daily.club ? `/club/${daily.club}` : `/daily/${variant.id}/${date}`,
    route: dailyRoute(daily),
    more,
  });
}
