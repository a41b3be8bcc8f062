/** @import {Race, Variant} from "../types.js" */
import { Feed } from "../game/feed.js";
import { Board } from "../table/board.js";
import { h } from "./dom.js";
import { html, link, render } from "./html.js";
import { playerName, progress } from "./lists.js";
import { complain } from "./messages.js";

const VEILED = "The boards are veiled until the race has finished, so that nobody can help a racer.";

/** A race's boards side by side, if the viewer may see them. @param {Race} race @param {Variant} variant @param {AbortSignal} signal */
export function raceBoards(race, variant, signal) {
  const element = h("div", "boards");
  /** In the order of the entrants. @type {{feed: Feed, board: Board}[]} */
  let games = [];

  const draw = () => games.length && render(games.map(figure), element);

  /** @param {typeof games[0]} game @param {number} index */
  const figure = ({ feed, board }, index) =>
    html`<figure>
      <figcaption>
        <strong class="name">${playerName(race.entrants[index].player)}</strong>
        ${progress(feed.latest.event.home, variant.cards)}
        ${link(`/game/${feed.id}`, feed.live ? "Watch" : "Replay")}
      </figcaption>
      <div class="felt" data-layout=${variant.layout}>${board.element}</div>
    </figure>`;

  async function open() {
    const feeds = await Promise.all(race.entrants.map(({ game }) => Feed.open(game ?? "", signal)));
    if (feeds.some((feed) => feed.view.veiled)) return render(html`<p class="empty">${VEILED}</p>`, element);
    games = feeds.map((feed) => ({ feed, board: new Board(variant, signal) }));
    for (const { feed, board } of games) {
      const show = () => {
        board.show(feed.latest);
        draw();
      };
      feed.on("change", show, signal);
      show();
    }
  }
  open().catch(complain);

  /** @param {Race} latest */
  function update(latest) {
    race = latest;
    draw();
  }
  return { element, update };
}
