/** @import {Entry, Race} from "../../types.js" */
/** @import {Table} from "../table/table.js" */
import { count, isLive } from "../../lib/format.js";
import { html, nothing, when } from "../../lib/html.js";
import { isMe } from "../../net/identity.js";
import { outcome, playerName, progress } from "../lists/lists.js";
import { removeButton } from "./removal.js";

/** @type {WeakMap<Table, Race>} */
const races = new WeakMap();

/** Shows how the table's race stands. Call it with each new state. @param {Table} table @param {Race} race */
export function showRivals(table, race) {
  const latest = () => races.get(table) ?? race;
  if (!races.has(table)) {
    table.add("head", () => strip(table, latest()));
    table.add("notices", () => victory(table, latest()));
  }
  races.set(table, race);
  table.redraw();
  table.emit("race", race);
}

/**
 * The server's `rank` goes by a player's best point, but the strip shows the cards now home. So until
 * the finish it ranks by those, and only wins by their time. That needs every entrant, so in a large
 * race the server's ranks stand, beside the best points that earned them.
 * @param {Race} race
 */
function placed({ entrants, status, total }) {
  /** @param {Entry} a @param {Entry} b */
  const ahead = (a, b) =>
    a.status === "won" && b.status === "won" ? (a.ms ?? 0) < (b.ms ?? 0) : (a.home ?? 0) > (b.home ?? 0);
  // A voided game has no rank.
  const ranked = entrants.filter(({ rank }) => rank);
  return entrants
    .map((entry) =>
      entry.rank && status !== "finished" && entrants.length === total
        ? { ...entry, place: 1 + ranked.filter((other) => ahead(other, entry)).length }
        : { ...entry, ...entry.best, place: entry.rank },
    )
    .sort((a, b) => (a.place ?? Number.MAX_VALUE) - (b.place ?? Number.MAX_VALUE));
}

/** @param {Table} table @param {Race} race */
function strip({ feed, variant }, race) {
  const entries = placed(race);
  const own = entries.find(({ game }) => game === feed.id);
  const others = entries.filter((entry) => entry !== own);
  const row = (
    /** @type {(typeof entries)[0]} */ { place, player, status, home },
    /** @type {number} */ at,
  ) =>
    html`<li>
      <span class="place">${place ?? "–"}</span>
      <span class="name">${playerName(player)}</span>
      ${when(status && !isLive(status), () => html`<span class="tag">${outcome({ status, player, voided: !place })}</span>`)}
      ${progress(home ?? 0, variant.cards)}${removeButton(race, others[at])}
    </li>`;
  return html`<div class="rivals">
    ${when(own?.place, () => html`<p>Place <strong>${own?.place}</strong> of ${race.total}</p>`)}
    <ul aria-label="Rivals" tabindex=${others.length > 2 ? 0 : nothing}>
      ${others.map(row)}
    </ul>
  </div>`;
}

/** The first to bring every card home cannot be overtaken. @param {Table} table @param {Race} race */
function victory({ feed }, { entrants, playing }) {
  const own = entrants.find(({ game }) => game === feed.id);
  const rest = playing ? `${count(playing, "rival")} still playing.` : "";
  return when(
    own?.status === "won" && own.rank === 1 && isMe(own.player),
    () => html`<p class="notice"><strong>You won the race!</strong> ${rest}</p>`,
  );
}
