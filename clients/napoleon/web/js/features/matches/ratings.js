// Ratings: their leaderboard, and one player's curve.

/** @import {RatingPoint, Ratings} from "../../protocol.js" */
/** @import {Profile} from "../../types.js" */
import { count } from "../../lib/format.js";
import { button, html, link, panel, repeat, when } from "../../lib/html.js";
import { isMe } from "../../net/identity.js";
import { Leaderboard, query } from "../../net/leaderboards.js";
import { grid, rankRow } from "../lists/lists.js";

/** @param {Ratings["standings"]} entries */
const rows = (entries) =>
  grid(
    ["Rank", "Player", "Rating", "Races"],
    repeat(
      entries,
      ({ player }) => player.id,
      (entry) =>
        rankRow(
          entry,
          [entry.value, entry.games].map((number) => html`<td>${number}</td>`),
        ),
    ),
    "score",
  );

/** @param {Ratings} ratings @param {() => void} more */
function leaderboard({ standings, neighbours, total }, more) {
  if (!total) return html`<p class="empty">Nobody has run five rated races yet.</p>`;
  const nearby = standings.some(({ player }) => isMe(player)) ? [] : neighbours;
  return [
    rows(standings),
    when(standings.length < total, () => button("Show more", more)),
    when(nearby.length, () => [html`<h3>Around you</h3>`, rows(nearby)]),
  ];
}

/** Gives a function that follows the ratings of the server or of a club, and gives their leaderboard. @param {string} [club] */
export function ratingsAmong(club) {
  let among = { club, bots: false };
  const ratings = new Leaderboard("ratings", () => `ratings${query(among)}`);
  return async (/** @type {import("../../net/live.js").Live} */ live, bots = false) =>
    leaderboard(await ratings.follow(live, (among = { club, bots })), () => ratings.more(live));
}

/** @param {RatingPoint[]} points */
function curve(points) {
  const values = points.map(({ value }) => value);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const place = (/** @type {number} */ value, /** @type {number} */ at) =>
    `${(100 * at) / (values.length - 1)} ${94 - (74 * (value - least)) / (most - least || 1)}`;
  const summary = `Rating after each of the last ${values.length} races, from ${values[0]} to ${values.at(-1)}`;
  return html`<div class="plot rating-curve" role="img" aria-label=${summary}>
    <svg viewBox="0 0 100 100" preserveAspectRatio="none">
      <path class="curve" d="M${values.map(place).join("L")}" />
    </svg>
    <span>Lowest ${least}, highest ${most}</span>
  </div>`;
}

/** @param {Profile} profile @param {RatingPoint[]} points */
export function ratingPanel({ rating, house }, points) {
  if (!rating) return null;
  const basis = `${rating.provisional ? "Provisional, after" : "After"} ${count(rating.games, "rated race")}.`;
  return panel(
    `Rating ${rating.value}`,
    when(points.length > 1, () => curve(points)),
    html`<p class="quiet">
      ${house ? "This is one of the server's own bots, and its rating is fixed." : basis}
      ${link("/ratings", "All ratings")}
    </p>`,
  );
}
