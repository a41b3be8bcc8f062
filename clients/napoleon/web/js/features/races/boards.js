/** @import {Player, Race, Variant} from "../../types.js" */
import { Board } from "../../board/board.js";
import { Feed } from "../../game/feed.js";
import { h } from "../../lib/dom.js";
import { within } from "../../lib/emitter.js";
import { html, link, render, repeat } from "../../lib/html.js";
import { complain } from "../../lib/messages.js";
import { playerName, progress } from "../lists/lists.js";

const MOST_SHOWN = 16;
const LEADERS_SHOWN = 6;
const VEILED = "The boards are veiled until the race has finished, except for those who have won their game.";

/**
 * A race's boards side by side, if the viewer may see them. Of a large race, the leaders'.
 * @param {Variant} variant @param {AbortSignal} signal
 */
export function raceBoards(variant, signal) {
  const element = h("div", "boards");
  /** By game. @type {Map<string, {part: AbortController, feed?: Feed, board?: Board}>} */
  const games = new Map();
  /** @type {{game: string, player: Player}[]} */
  let shown = [];
  let veiled = false;

  const draw = () =>
    render(
      veiled ? html`<p class="empty">${VEILED}</p>` : repeat(shown, ({ game }) => game, figure),
      element,
    );

  /** @param {typeof shown[0]} entry */
  function figure({ game, player }) {
    const { feed, board } = games.get(game) ?? {};
    if (!feed || !board) return null;
    return html`<figure>
      <figcaption>
        <strong class="name">${playerName(player)}</strong>
        ${progress(feed.latest.event.home, variant.cards)}
        ${link(`/game/${feed.id}`, feed.live ? "Watch" : "Replay")}
      </figcaption>
      <div class="felt" data-layout=${variant.layout}>${board.element}</div>
    </figure>`;
  }

  /** @param {string} game */
  async function open(game) {
    const part = within(signal);
    games.set(game, { part });
    const feed = await Feed.open(game, part.signal);
    part.signal.throwIfAborted();
    veiled ||= feed.view.veiled;
    if (veiled) return draw();
    const board = new Board(variant, part.signal);
    games.set(game, { part, feed, board });
    const show = () => {
      board.show(feed.latest);
      draw();
    };
    feed.on("change", show, part.signal);
    show();
  }

  /** @param {Race} race */
  function update({ entrants, total }) {
    if (veiled) return;
    const dealt = entrants.flatMap(({ game, player }) => (game ? [{ game, player }] : []));
    shown = total > MOST_SHOWN ? dealt.slice(0, LEADERS_SHOWN) : dealt;
    for (const [game, { part }] of games) {
      if (shown.some((entry) => entry.game === game)) continue;
      part.abort();
      games.delete(game);
    }
    for (const { game } of shown) if (!games.has(game)) open(game).catch(complain);
    draw();
  }
  return { element, update };
}
