/** @import {Entry, Player, Summary, Variant} from "../types.js" */
/** @import {Child} from "./dom.js" */
import { isMe } from "../net/identity.js";
import { dotted, h, link } from "./dom.js";
import { count, duration, isLive, STATUS } from "./format.js";

/** @param {Player} player */
export const playerName = (player) => [h("bdi", "", player.name), player.bot && h("span", "tag", "bot")];

/** @param {number} home @param {number} cards */
export const progress = (home, cards) =>
  h(
    "span",
    "progress",
    h("progress", { value: home, max: cards, "aria-label": "Cards home" }),
    h("span", "", `${home}/${cards}`),
  );

/** A line of a list, all of it a link. @param {string} href @param {Child} title @param {Child} detail @param {Child} end */
export const line = (href, title, detail, end) =>
  h("li", "", h("a", { href }, h("span", "what", h("strong", "", title), h("small", "", detail)), end));

/** @param {HTMLElement[]} lines @param {string} whenEmpty */
export const list = (lines, whenEmpty) =>
  lines.length ? h("ul", "lines", lines) : h("p", "empty", whenEmpty);

/** @param {Summary} game @param {Record<string, Variant>} variants @param {"player" | "variant"} lead */
export function gameLine(game, variants, lead) {
  const variant = variants[game.variant];
  const details = [
    lead === "player" && variant.name,
    !isLive(game.status) && STATUS[game.status],
    game.mode !== "casual" && game.mode,
    count(game.moves, "move"),
    game.hinted && "with hints",
    game.watchers && `${game.watchers} watching`,
    lead === "variant" && new Date(game.at).toLocaleDateString("en-GB", { day: "numeric", month: "short" }),
  ];
  const title = lead === "player" ? playerName(game.player) : variant.name;
  return line(`/game/${game.id}`, title, dotted(details), progress(game.home, variant.cards));
}

/** @param {string[]} headings @param {HTMLElement[]} rows */
export const grid = (headings, rows, className = "") =>
  h(
    "table",
    className,
    h(
      "thead",
      "",
      h(
        "tr",
        "",
        headings.map((heading) => h("th", { scope: "col" }, heading)),
      ),
    ),
    h("tbody", "", rows),
  );

/** @param {Entry[]} entries @param {number} cards */
export function standings(entries, cards) {
  const row = (/** @type {Entry} */ { rank, player, game, status, home, moves, ms }) =>
    h(
      "tr",
      isMe(player) ? "mine" : "",
      h("td", "", h("span", `rank rank-${rank}`, rank ?? "–")),
      h("th", { scope: "row" }, link(`/player/${player.id}`, playerName(player))),
      h("td", "", progress(home, cards)),
      h("td", "", moves),
      h("td", "", duration(ms)),
      h("td", "", link(`/game/${game}`, STATUS[status])),
    );
  return grid(["Rank", "Player", "Home", "Moves", "Time", "Game"], entries.map(row), "standings");
}

/** @param {[string, Child][]} pairs */
export const figures = (pairs) =>
  h(
    "dl",
    "figures",
    pairs.map(([label, value]) => h("div", "", h("dt", "", label), h("dd", "", value))),
  );
