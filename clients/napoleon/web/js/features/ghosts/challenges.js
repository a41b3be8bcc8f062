// A game against its ghost: in words, as two curves, and as a line of a list.
/** @import {Challenge, Contender} from "../../protocol.js" */
/** @import {Variant} from "../../types.js" */
import { count, duration } from "../../lib/format.js";
import { dotted, html, svg } from "../../lib/html.js";
import { isMe } from "../../net/identity.js";
import { line, list, playerName, tag } from "../lists/lists.js";

/** Milliseconds since the deal, cards home and moves, after each event. @typedef {number[][]} Points */

export const ON_TRUST =
  "A casual challenge is on trust: the deal and the replay are open, so anyone could study them first.";

/** @param {Contender} contender */
export const bestPoint = ({ game, home, ms }) =>
  `${count(home, "card")} in ${duration(ms)}${game.hinted ? ", with hints" : ""}${game.shared ? ", at a shared table" : ""}`;

/** What to call each side. @param {Challenge} challenge */
export function sideNames({ challenger: { game }, ghost: { game: ghost } }) {
  const own = isMe(game.player) ? "You" : playerName(game.player);
  if (game.player.id !== ghost.player.id) return [own, isMe(ghost.player) ? "You" : playerName(ghost.player)];
  return [own, isMe(ghost.player) ? "Your ghost" : "The ghost"];
}

/** Cards home against time. The last curve is the ghost's. @param {Points[]} games */
export function curves(games) {
  const most = Math.max(1, ...games.flat().map(([, home]) => home));
  const longest = Math.max(1, ...games.map((points) => points[points.length - 1][0]));
  const x = (/** @type {number} */ ms) => ((100 * ms) / longest).toFixed(2);
  const y = (/** @type {number} */ home) => (100 - (80 * home) / most).toFixed(2);
  const paths = games.map((points, at) => {
    const changes = points.filter(([, home], n) => n && home !== points[n - 1][1]);
    const steps = changes.map(([ms, home]) => `H${x(ms)}V${y(home)}`).join("");
    const path = `M0 ${y(points[0][1])}${steps}H${x(points[points.length - 1][0])}`;
    return svg`<path class=${at === games.length - 1 ? "of-ghost" : "of-challenger"} d=${path} />`;
  });
  const label = `Cards home: up to ${most}, over ${duration(longest)}`;
  return html`<div class="plot curves" role="img" aria-label=${label}>
    <svg viewBox="0 0 100 100" preserveAspectRatio="none">${paths}</svg>
    <span>${label}</span>
  </div>`;
}

/** @param {Challenge[]} challenges @param {string} whenEmpty @param {Record<string, Variant>} [variants] To name each game. */
export function challengeList(challenges, whenEmpty, variants) {
  const toLine = (/** @type {Challenge & {id: string}} */ { id, challenger, decided, winner }) => {
    const { player, variant } = challenger.game;
    const result = !decided ? "Playing" : winner === id ? "Beat it" : winner ? "Fell short" : "Tied";
    const details = dotted([variants?.[variant].name, bestPoint(challenger)]);
    return line(`/game/${id}`, playerName(player), details, tag(result, winner === id ? "won" : ""));
  };
  const items = challenges.map((challenge) => ({ ...challenge, id: challenge.challenger.game.id }));
  return list(items, toLine, whenEmpty);
}
