// Who is in a race, how they stand, and the running score. Of a large race the server sends only a part.

/** @import {Entry, Race, Variant} from "../../types.js" */
import { count, duration } from "../../lib/format.js";
import { html, link, panel, repeat, when } from "../../lib/html.js";
import { isMe } from "../../net/identity.js";
import { resultButtons } from "../leaderboards/results.js";
import { byBestPoint, grid, playerName, rankRow, standings, tag } from "../lists/lists.js";
import { removeButton } from "./removal.js";

/** @param {Race} race @param {Entry[]} entries */
function people(race, entries) {
  const row = (/** @type {Entry} */ entry) =>
    html`<li>
      ${link(
        `/player/${entry.player.id}`,
        html`<span class="what"
            ><strong>${playerName(entry.player)}</strong
            ><small>${isMe(entry.player) ? "You" : ""}</small></span
          >${when(entry.player.id === race.host, () => tag("Host", "open"))}`,
      )}
      ${removeButton(race, entry)}
    </li>`;
  return html`<ul class="lines entrants">
    ${repeat(entries, ({ player }) => player.id, row)}
  </ul>`;
}

/** @param {Race} race @param {unknown} showAll A button for the rest of a large race. */
export function entrants(race, showAll) {
  const others = race.total - race.entrants.length;
  return panel(
    "Entrants",
    race.total ? people(race, race.entrants) : html`<p class="empty">Everyone has left.</p>`,
    html`<p class="quiet">
      ${others ? `And ${count(others, "other")}. ` : ""}${race.total} of ${race.capacity} places taken.
    </p>`,
    when(others, () => showAll),
  );
}

/** For the host. @param {Race} race */
export function latecomers(race) {
  const waiting = race.entrants.filter(({ player, moves }) => !moves && race.latecomers.includes(player.id));
  return when(race.status === "running" && isMe({ id: race.host }) && waiting.length, () =>
    panel("Latecomers who have not moved", people(race, waiting)),
  );
}

/** @param {Race} race @param {Variant} variant @param {unknown} showAll A button for the rest of a large race. */
export function ranking(race, variant, showAll) {
  const entries = byBestPoint(race.entrants.filter(({ game }) => game));
  const part = race.entrants.length < race.total;
  const own = entries.some(({ player }) => isMe(player)) ? " and your neighbours" : "";
  const notes = [
    part && `The leaders${own}, of ${count(race.total, "player")}.`,
    race.status === "running" && "Each player is shown at their best point so far.",
  ].filter(Boolean);
  return panel(
    "Standings",
    standings(entries, variant.cards),
    when(notes.length, () => html`<p class="quiet">${notes.join(" ")}</p>`),
    when(part && race.status === "finished", () => showAll),
    resultButtons(() => ({
      title: `${variant.name} race`,
      path: `/race/${race.id}`,
      route: `races/${race.id}`,
      rows: entries.map(({ rank, player, home, ms }) => ({
        rank,
        player,
        detail: `${home} home in ${duration(ms ?? 0)}`,
      })),
    })),
  );
}

/** @param {Race} race @param {Variant} variant @param {unknown} showAll */
export function score(race, variant, showAll) {
  const title = `Score after ${count(race.status === "finished" && !race.abandoned ? race.round : race.round - 1, "race")}`;
  const row = (/** @type {Race["score"][0]} */ entry) =>
    rankRow(
      entry,
      [entry.points, entry.wins].map((number) => html`<td>${number}</td>`),
    );
  const rows = repeat(race.score, ({ player }) => player.id, row);
  const part = race.score.length < race.scored;
  const note = part ? `These are ${race.score.length} of ${race.scored} players. ` : "";
  return when(race.score.length, () =>
    panel(
      title,
      grid(["Rank", "Player", "Points", "Wins"], rows, "score"),
      html`<p class="quiet">${note}Each race gives a point for every rival beaten.</p>`,
      when(part && race.status !== "running", () => showAll),
      resultButtons(() => ({
        title: `${variant.name}: ${title.toLowerCase()}`,
        path: `/race/${race.id}`,
        route: `races/${race.id}?score=true`,
        rows: race.score.map(({ rank, player, points, wins }) => ({
          rank,
          player,
          detail: `${count(points, "point")}, ${count(wins, "win")}`,
        })),
      })),
    ),
  );
}
