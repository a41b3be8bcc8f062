// What a race's page says of a match.

/** @import {Race} from "../../types.js" */
import { html, link, panel, when } from "../../lib/html.js";
import { isMe } from "../../net/identity.js";
import { line, playerName, tag } from "../lists/lists.js";

/** @param {number} change */
const signed = (change) => (change < 0 ? `−${-change}` : `+${change}`);

/** Both players, their ratings, and what the race did to them. @param {Race} race */
export function stakes({ entrants, ratings, status }) {
  const row = (/** @type {Race["entrants"][0]} */ { player }) => {
    const { value, provisional, change } = ratings[player.id];
    const rating =
      change === null
        ? `Rating ${value}${provisional ? ", provisional" : ""}`
        : `Rating ${value} → ${value + change}`;
    const end =
      change === null ? when(isMe(player), () => tag("You")) : tag(signed(change), change > 0 ? "won" : "");
    return line(`/player/${player.id}`, playerName(player), rating, end);
  };
  const note =
    status !== "finished"
      ? "Most cards home wins, then the faster time. Whoever resigns first, or is away for a minute, loses."
      : Object.values(ratings).every(({ change }) => change === null) &&
        "This race is not rated: nobody moved, or a result does not count.";
  return panel(
    "Ratings",
    html`<ul class="lines">
      ${entrants.map(row)}
    </ul>`,
    html`<p class="quiet">${note || ""} ${link("/ratings", "All ratings")}</p>`,
  );
}

/** Whether the match was lost by giving up. @param {Race} race */
export const wasConceded = ({ rated, entrants }) =>
  rated && entrants.some(({ rank, status }) => rank !== 1 && status === "resigned");

export const raceAgain = () => link("/match", "Race again", "button gold");
