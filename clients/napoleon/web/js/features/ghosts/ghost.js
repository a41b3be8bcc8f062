// Another game's recorded progress beside this one's, and at the end both curves and who won.
/** @import {Challenge} from "../../protocol.js" */
/** @import {Points} from "./challenges.js" */
/** @import {Table} from "../table/table.js" */
import { ask } from "../../lib/dialog.js";
import { h } from "../../lib/dom.js";
import { every, within } from "../../lib/emitter.js";
import { count, duration, STATUS } from "../../lib/format.js";
import { field, html, icon, render, select, when } from "../../lib/html.js";
import { complain, toast } from "../../lib/messages.js";
import { onDevice } from "../../lib/storage.js";
import { loadStyle } from "../../lib/style.js";
import { connection } from "../../net/connection.js";
import { get } from "../../net/http.js";
import { followNames } from "../../net/names.js";
import { progress } from "../lists/lists.js";
import { bestPoint, curves, sideNames } from "./challenges.js";

/** A table has one ghost at a time. @type {WeakMap<Table, AbortController>} */
const shown = new WeakMap();

/** @param {Table} table @param {string} ghost A game's id. */
export async function showGhost(table, ghost) {
  const { feed } = table;
  const controller = within(table.signal);
  const { signal } = controller;
  shown.get(table)?.abort();
  shown.set(table, controller);
  const compare = () => get(`games/${feed.id}/challenge?ghost=${ghost}`, signal);
  const [first, { progress: points }] = await Promise.all([
    compare(),
    get(`games/${ghost}/progress`, signal),
    loadStyle("company"),
  ]);
  let challenge = first;
  const sides = () => [challenge.challenger.game.player, challenge.ghost.game.player];
  followNames(sides, () => table.redraw(), signal);

  // An element of its own, so that the clock's ticks redraw nothing else.
  const strip = h("div", "pace");
  const tick = () => render(standing(table, challenge, points), strip);
  table.add("head", () => when(feed.live, () => strip), signal);
  table.on("show", tick, signal);
  every(250, tick, signal);

  const own = () => feed.frames.map(({ event }) => [event.at - feed.view.started_at, event.home]);
  const result = () => verdict(challenge, curves([own(), points]));
  table.add("notices", () => when(challenge.decided && !feed.live, result), signal);
  async function decide() {
    if (feed.live || challenge.decided) return;
    challenge = await compare();
    table.redraw();
  }
  feed.on("change", () => decide().catch(complain), signal);
  table.redraw();
  await decide();
}

/** Where the ghost was when its clock read what this game's does. @param {Table} table @param {Challenge} challenge @param {Points} points */
function standing({ feed, frame, paused, variant }, challenge, points) {
  const ms = (feed.live && !paused ? connection.now() : frame.event.at) - feed.view.started_at;
  const point = points.findLast(([at]) => at <= ms) ?? points[0];
  const lead = point[1] - frame.event.home;
  const gap = lead ? `${count(Math.abs(lead), "card")} ${lead > 0 ? "ahead" : "behind"}` : "level";
  const ended = point === points.at(-1) && `${STATUS[challenge.ghost.game.status]} at ${duration(point[0])}`;
  return html`${icon("ghost")}<span class="name">${sideNames(challenge)[1]}</span>
    ${progress(point[1], variant.cards)}
    <small>${ended ? `${ended}, ${gap}` : `The ghost is ${gap}`}</small>`;
}

/** @param {Challenge} challenge @param {import("../../lib/html.js").Content} plot */
function verdict(challenge, plot) {
  const { challenger, ghost, winner } = challenge;
  const [own, other] = sideNames(challenge);
  const casual = challenger.game.mode === "casual";
  const title = winner
    ? html`${winner === challenger.game.id ? own : other}
      ${casual ? "won the challenge" : "went further or faster"}`
    : "A dead heat";
  return html`<section class="duel">
    <h2>${title}</h2>
    ${plot}
    <p class="of-challenger">${own}: ${bestPoint(challenger)}</p>
    <p class="of-ghost">${other}: ${bestPoint(ghost)}</p>
    ${when(casual, () => html`<small>A casual challenge is on trust.</small>`)}
  </section>`;
}

/** Lets the player of a daily choose an ended attempt to run beside theirs. @param {Table} table */
export async function choosePace(table) {
  const { id, variant, date } = table.feed.view;
  const bots = connection.player?.bot ?? false;
  const { standings } = await get(`daily/${variant}/${date}?bots=${bots}&limit=500`, table.signal);
  if (!standings.length) return toast("nobody has finished this deal yet");
  const choices = standings.map(({ rank, player, game, home, ms }) => [
    game ?? "",
    `${rank}. \u2068${player.name}\u2069: ${count(home ?? 0, "card")} in ${duration(ms ?? 0)}`,
  ]);
  const content = html`<p>
      Their count of cards home runs beside yours, on their clock. You see none of their cards.
    </p>
    ${field("Attempt", select("ghost", [...choices, ["", "No pace"]], choices[0][0]))}`;
  const ghost = await ask("Set a pace", content, "Set", (_, values) => values.ghost);
  onDevice.set(`pace.${variant}`, ghost ? { game: id, ghost } : null);
  if (ghost) return showGhost(table, ghost);
  shown.get(table)?.abort();
  table.redraw();
}
