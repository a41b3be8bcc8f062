/** @import {Entry, Player, Summary, Variant} from "../../types.js" */
/** @import {Content} from "../../lib/html.js" */
import { count, duration, isLive, shortDate, STATUS } from "../../lib/format.js";
import { dotted, html, link, nothing, render, repeat, when } from "../../lib/html.js";
import { connection } from "../../net/connection.js";
import { isMe } from "../../net/identity.js";

/** @param {Content} text @param {string} [kind] */
export const tag = (text, kind = "") => html`<span class="tag ${kind}">${text}</span>`;

/** @param {Player} player */
export const playerName = (player) =>
  html`<bdi>${player.name}</bdi>${when(player.bot, () => tag(player.house ? "house bot" : "bot"))}`;

/** @param {Pick<Entry, "status" | "player"> & {voided?: boolean}} game */
export function outcome({ status, player, voided }) {
  if (voided) return "Voided";
  // A house bot's game is expired as soon as its match is decided, with time to spare.
  return status === "expired" && player.house ? "Stopped" : status && STATUS[status];
}

/** The cards that were dealt to the foundations are home too, but nobody brought them. @param {number | null} home @param {number | null} moves Both at a game's best point. */
export const cardsBrought = (home, moves) =>
  moves ? `got to ${count(home ?? 0, "card")} home` : "brought no card home";

/** Such as "par +3" for a win. Any other result is not over or under par, so it gets "par 78". @param {Entry} entry @param {number | null} [par] */
function toPar({ status, moves }, par) {
  if (!par) return "";
  if (!moves || status !== "won") return `par ${par}`;
  return moves === par ? "on par" : `par ${moves > par ? "+" : "−"}${Math.abs(moves - par)}`;
}

/** @param {number} home @param {number} cards */
export const progress = (home, cards) =>
  html`<span class="progress"
    ><progress max=${cards} value=${home} aria-label="Cards home"></progress
    ><span>${home}/${cards}</span></span
  >`;

/** A line of a list, all of it a link. @param {string} path @param {Content} title @param {Content} detail @param {Content} end */
export const line = (path, title, detail, end) =>
  html`<li>
    ${link(
      path,
      html`<span class="what"><strong>${title}</strong><small>${detail}</small></span
        >${end}`,
    )}
  </li>`;

/**
 * A line keeps its element for as long as its item's `id` is in the list.
 * @template {{id: string}} T
 * @param {T[]} items @param {(item: T) => Content} toLine @param {string} [whenEmpty]
 */
export const list = (items, toLine, whenEmpty) =>
  items.length
    ? html`<ul class="lines">
        ${repeat(items, ({ id }) => id, toLine)}
      </ul>`
    : html`<p class="empty">${whenEmpty}</p>`;

/**
 * @param {Summary[]} games @param {Record<string, Variant>} variants
 * @param {"player" | "variant"} lead What each line begins with. @param {string} [whenEmpty]
 */
export function gameList(games, variants, lead, whenEmpty) {
  const toLine = (/** @type {Summary} */ game) => {
    const variant = variants[game.variant];
    const details = [
      lead === "player" && variant.name,
      !isLive(game.status) && outcome(game),
      game.mode !== "casual" && game.mode,
      game.practice && "practice",
      count(game.moves, "move"),
      game.hinted && "with hints",
      game.offline && "offline",
      game.shared && "shared",
      game.ghost && "challenge",
      game.watchers && `${game.watchers} watching`,
      lead === "variant" && shortDate(game.at, connection.now()),
    ];
    const title = lead === "player" ? playerName(game.player) : variant.name;
    return line(`/game/${game.id}`, title, dotted(details), progress(game.home, variant.cards));
  };
  return list(games, toLine, whenEmpty);
}

/** @param {string[]} headings @param {Content} rows @param {string} [className] */
export const grid = (headings, rows, className) =>
  html`<table class=${className ?? nothing}>
    <thead>
      <tr>
        ${headings.map((heading) => html`<th scope="col">${heading}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${rows}
    </tbody>
  </table>`;

/** A row of a leaderboard. @param {{rank: number | null, player: Player}} entry @param {Content} cells Those after the name. */
export const rankRow = ({ rank, player }, cells) =>
  html`<tr class=${isMe(player) ? "mine" : nothing}>
    <td><span class="rank rank-${rank}">${rank ?? "–"}</span></td>
    <th scope="row">${link(`/player/${player.id}`, playerName(player))}</th>
    ${cells}
  </tr>`;

/** A phone has no room for headings, so it shows the unit beside the number. @param {number | null} number @param {string} unit @param {string} [className] */
export const unitCell = (number, unit, className) =>
  html`<td class=${className ?? nothing} data-unit=${number === 1 ? unit : `${unit}s`}>${number}</td>`;

/** Each entrant at their best point, which is what ranks them. Those with no rank come last. @param {Entry[]} entrants */
export const byBestPoint = (entrants) =>
  entrants
    .map((entry) => ({ ...entry, ...entry.best }))
    .sort((a, b) => (a.rank ?? Number.MAX_VALUE) - (b.rank ?? Number.MAX_VALUE));

/** @param {Entry[]} entries @param {number} cards @param {number | null} [par] */
export function standings(entries, cards, par) {
  const scored = entries.some(({ points }) => typeof points === "number");
  const row = (/** @type {Entry} */ entry) =>
    rankRow(entry, [
      when(scored, () => unitCell(entry.points, "point", "points")),
      html`<td>${progress(entry.home ?? 0, cards)}</td>`,
      unitCell(entry.moves, "move"),
      html`<td>${duration(entry.ms ?? 0)}</td>`,
      html`<td>
        ${link(`/game/${entry.game}`, outcome(entry))}${when(toPar(entry, par), () => html` <small>${toPar(entry, par)}</small>`)}
      </td>`,
    ]);
  const rows = repeat(entries, ({ game }) => game, row);
  return grid(
    ["Rank", "Player", ...(scored ? ["Points"] : []), "Home", "Moves", "Time", "Game"],
    rows,
    "standings",
  );
}

/** @param {[string, Content][]} pairs */
export const figures = (pairs) =>
  html`<dl class="figures">
    ${pairs.map(
      ([label, value]) =>
        html`<div>
          <dt>${label}</dt>
          <dd>${value}</dd>
        </div>`,
    )}
  </dl>`;

/** Draws a page in `root`. @param {HTMLElement} root @param {Content[]} content @param {string} [kind] */
export const renderPage = (root, content, kind = "") =>
  render(html`<div class="page ${kind}">${content}</div>`, root);

/** Two columns, or one above the other on a phone. Each is one panel or an array of them. @param {Content} first @param {Content} second @param {string} [kind] */
export const columns = (first, second, kind = "") =>
  html`<div class="columns ${kind}">
    ${[first, second].map((column) => (Array.isArray(column) ? html`<div>${column}</div>` : column))}
  </div>`;

/** The top of a page. @param {Content} eyebrow @param {Content} title @param {Content} [detail] @param {Content} [aside] */
export const heading = (eyebrow, title, detail, aside) =>
  html`<div class="heading">
    <div>
      <p class="eyebrow">${eyebrow}</p>
      <h1>${title}</h1>
      ${when(detail, () => html`<p class="quiet">${detail}</p>`)}
    </div>
    ${aside}
  </div>`;

/**
 * The green card that says where the viewer stands and what to do next.
 * @param {Content} title @param {Content} text @param {Content} [actions] @param {Content} [footer]
 */
export const banner = (title, text, actions, footer) =>
  html`<div class="attempt">
    <h2>${title}</h2>
    ${typeof text === "string" ? html`<p>${text}</p>` : text}
    ${when(actions, () => html`<div class="actions">${actions}</div>`)} ${footer}
  </div>`;
