// The lists of players and clubs, and what can be done to each.

/** @import {HostClub, HostPlayer} from "../../protocol.js" */
import { count, shortDate } from "../../lib/format.js";
import { button, dotted, html, link, when } from "../../lib/html.js";
import { connection } from "../../net/connection.js";
import { playerName, tag } from "../lists/lists.js";
import { act, confirmed, renameButton } from "./act.js";
import { listPart } from "./listing.js";

/** @param {HostPlayer} entry */
export function playerTitle({ player, moderator, name_locked, excluded, banned }) {
  const tags = [
    moderator && "moderator",
    name_locked && "name locked",
    excluded && "excluded",
    banned && "banned",
  ];
  return html`<strong>${playerName(player)}</strong>${tags.map((text) => when(text, () => tag(text)))}`;
}

/** @param {HostPlayer} entry */
export function playerActions({ player, moderator, name_locked, excluded, banned }) {
  const plain = (/** @type {string} */ label, /** @type {string} */ action) =>
    button(label, () => act(action, player.id));
  const name = playerName(player);
  const sanctions = () => [
    renameButton("rename", player),
    name_locked ? plain("Unlock name", "unlock-name") : plain("Lock name", "lock-name"),
    excluded ? plain("Include", "include") : plain("Exclude", "exclude"),
    banned
      ? plain("Unban", "unban")
      : confirmed("Ban", "ban", player.id, html`${name} is shut out and hidden until you unban them.`),
    confirmed("Delete", "delete", player.id, html`${name} is erased for good. This cannot be undone.`),
  ];
  return [link(`/player/${player.id}`, "Profile", "button"), when(!moderator, sanctions)];
}

/** A row that opens to show its buttons. @param {unknown} title @param {unknown[]} facts @param {unknown} buttons */
const folded = (title, facts, buttons) =>
  html`<details>
    <summary>${title}<small>${dotted(facts)}</small></summary>
    <div class="actions">${buttons}</div>
  </details>`;

export const players = () =>
  listPart({
    title: "Players",
    route: "players",
    searched: true,
    empty: "Nobody was found.",
    key: (/** @type {HostPlayer} */ { player }) => player.id,
    row(entry) {
      const day = (/** @type {number} */ at) => shortDate(at, connection.now());
      const played = entry.played_at ? `last played ${day(entry.played_at)}` : "has not played";
      return folded(playerTitle(entry), [`Joined ${day(entry.joined_at)}`, played], playerActions(entry));
    },
  });

export const clubs = () =>
  listPart({
    title: "Clubs",
    route: "clubs",
    searched: true,
    empty: "No club was found.",
    key: (/** @type {HostClub} */ { id }) => id,
    row: (club) =>
      folded(
        html`<strong><bdi>${club.name}</bdi></strong>`,
        [count(club.members, "member"), html`owned by ${playerName(club.owner)}`],
        [
          renameButton("rename-club", club),
          confirmed(
            "Close the club",
            "close-club",
            club.id,
            "This is for good. Its members keep their games.",
          ),
        ],
      ),
  });
