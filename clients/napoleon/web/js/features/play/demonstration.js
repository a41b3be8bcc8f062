/** @import {HintReply} from "../../protocol.js" */
/** @import {Play} from "../table/playing.js" */
import { within } from "../../lib/emitter.js";
import { count } from "../../lib/format.js";
import { html, when } from "../../lib/html.js";
import { announce, toast } from "../../lib/messages.js";
import { parseMove } from "../../rules/notation.js";

const STEP_MS = 900;
const SEARCH = /** @type {const} */ ({ type: "hint", activity: "looking for a win", optional: true });

/** The Show me button of a casual game. It makes a win's moves until the player does anything. @param {Play} play */
export function offerDemonstration({ table, queue, hand, addTool, signal }) {
  if (table.feed.view.mode !== "casual") return;
  /** The moves still to make, and the board that the first is meant for.
   * @type {{moves: string[], board: string | null, controller: AbortController} | null} */
  let showing = null;
  const searching = () => queue.request?.activity === SEARCH.activity;
  const board = () =>
    `${queue.frame.event.moves} ${Object.values(queue.frame.piles).map((pile) => pile.length)}`;

  /** @param {HintReply} reply */
  function start({ line, relies_on_stock }) {
    if (!line?.length) return;
    showing = { moves: [...line], board: board(), controller: within(signal) };
    const timer = setInterval(step, STEP_MS);
    showing.controller.signal.addEventListener("abort", () => clearInterval(timer));
    const stock = relies_on_stock ? " It relies on the order of the hidden stock." : "";
    toast(`here is a win in ${count(line.length, "move")}.${stock}`);
    hand.drop();
  }
  function step() {
    if (!showing || !queue.idle) return;
    const move = showing.moves.shift();
    showing.board = null;
    if (move && queue.move(move, { automatic: true }) && showing) showing.board = board();
    else stop();
  }
  function stop() {
    if (!showing) return;
    showing.controller.abort();
    showing = null;
    announce("Stopped. It is your move.");
    hand.refresh();
    table.redraw();
  }

  addTool({
    key: "s",
    icon: "play",
    state: () =>
      showing || searching()
        ? { label: "Stop", title: "Stop showing a win", icon: "pause" }
        : { label: "Show me", title: "Play a win from here" },
    action: () => (showing ? stop() : searching() ? queue.callOff() : queue.ask(SEARCH)),
  });
  queue.on("done", ({ command, reply }) => command.activity === SEARCH.activity && start(reply), signal);
  queue.on("refused", stop, signal);
  table.on("show", () => showing?.board && (queue.request || showing.board !== board()) && stop(), signal);
  hand.on(
    "change",
    () => (hand.held ? stop() : showing?.moves.length && table.board.suggest(parseMove(showing.moves[0]))),
    signal,
  );
  addEventListener("keydown", ({ key }) => key === "Escape" && stop(), { signal });
  // Screen readers hear each move already.
  const status = () =>
    html`<p aria-hidden="true">Showing a win: ${count(showing?.moves.length ?? 0, "move")} to go</p>`;
  table.add("status", () => when(showing, status), signal);
}
