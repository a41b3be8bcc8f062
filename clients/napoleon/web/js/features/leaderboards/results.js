// Taking a leaderboard away: as a file for a spreadsheet, or as text for a chat.

import { fullUrl } from "../../lib/address.js";
import { copy } from "../../lib/dialog.js";
import { saveFile } from "../../lib/dom.js";
import { button, html } from "../../lib/html.js";
import { fetchRoute } from "../../net/http.js";

const MAX_CSV_ROWS = 10_000;

/**
 * @typedef {object} Results
 * @property {string} title
 * @property {string} path The page that shows the leaderboard.
 * @property {string} route The route that gives it, with any query but `format`.
 * @property {{rank: number | null, player: {name: string}, detail: string}[]} rows Those on screen.
 */

/** "Copy as text" and "Download CSV", for the foot of a leaderboard. @param {() => Results} results */
export const resultButtons = (results) =>
  html`<div class="actions results">
    ${button("Copy as text", () => copy(asText(results()), "standings"))}
    ${button("Download CSV", () => download(results()), { icon: "download" })}
  </div>`;

/** @param {Results} results */
function asText({ title, path, rows }) {
  const lines = rows.map(
    ({ rank, player, detail }) => `${rank ?? "–"}. ${isolated(player.name)} · ${detail}`,
  );
  return [title, ...lines, fullUrl(path)].join("\n");
}

/** Keeps a right-to-left name from carrying off the figures beside it. @param {string} name */
const isolated = (name) =>
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u.test(name)
    ? `\u2068${name}\u2069`
    : name;

/** Fetched rather than linked to, because a club's leaderboard needs the player's token. @param {Results} results */
async function download({ title, route }) {
  const address = `${route}${route.includes("?") ? "&" : "?"}format=csv`;
  const parts = ["\ufeff"];
  for (let offset = 0, rows = MAX_CSV_ROWS; rows === MAX_CSV_ROWS; offset += rows) {
    const text = await (await fetchRoute(`${address}&offset=${offset}`, "blob")).text();
    parts.push(offset ? text.slice(text.indexOf("\n") + 1) : text);
    rows = text.split("\n").length - 2;
  }
  saveFile(new Blob(parts, { type: "text/csv" }), `${title.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")}.csv`);
}
