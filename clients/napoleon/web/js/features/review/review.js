/** @import {Analysis} from "../../types.js" */
/** @import {Replay} from "../table/replay.js" */
import { advance, moveNumber } from "../../game/frames.js";
import { count, sentence } from "../../lib/format.js";
import { button, html } from "../../lib/html.js";
import { announce } from "../../lib/messages.js";
import { get } from "../../net/http.js";
import { parseMove } from "../../rules/notation.js";
import { againstPar, describeLoss, describeWin, showBoard } from "./findings.js";
import { offerPractice } from "./practice.js";

/**
 * What the solver makes of a game: where it was lost and a win from there, or how much shorter a win could be.
 * @param {Replay} replay @param {() => Promise<Analysis>} analyse
 */
export function review(replay, analyse) {
  const { table, signal } = replay;
  const { feed, board } = table;
  const won = feed.status === "won";
  /** @type {Analysis | null} */
  let analysis = null;
  let [asked, failure, par] = [false, "", ""];

  async function ask() {
    if (asked || !feed.view.deal) return;
    [asked, failure] = [true, ""];
    table.redraw();
    try {
      analysis = await analyse();
    } catch (/** @type {any} */ error) {
      failure = sentence(`No analysis: ${error.message}`);
    }
    replay.losing = analysis?.losing_seq ? analysis.losing_seq - 1 : null;
    replay.stretches =
      analysis?.detours.map(({ first_seq, last_seq }) => [first_seq - 2, last_seq - 1]) ?? [];
    if (!signal.aborted) table.show(table.frame);
  }
  function askAgain() {
    asked = false;
    ask();
  }

  /** A daily's par is public before its analysis is. */
  async function readPar() {
    const { variant, date } = feed.view;
    const daily = await get(`daily/${variant}/${date}?limit=1`, signal);
    if (!daily.par) return;
    par = won ? againstPar(feed.latest.event.moves, daily.par) : `Par: ${daily.par} moves.`;
    table.redraw();
  }

  function followWin() {
    const fork = Number(analysis?.last_winnable_seq);
    const frames = feed.frames.slice(0, fork);
    const { at } = frames[fork - 1].event;
    for (const event of analysis?.line_events ?? []) frames.push(advance(frames.at(-1), { ...event, at }));
    turnTo({ frames, fork }, fork - 1);
    announce("This is the solver's win. Step forward to follow it.");
  }
  /** @param {Replay["branch"]} branch @param {number} index */
  function turnTo(branch, index) {
    replay.branch = branch;
    showBoard(replay, index);
    /** @type {HTMLElement | null} */ (table.element.querySelector(".timeline input"))?.focus({
      preventScroll: true,
    });
  }

  /** The solver's move on the board that is shown, if it has one. */
  function advised() {
    const [{ branch }, next] = [replay, replay.shown() + 1];
    if (branch) return next >= branch.fork ? branch.frames[next]?.event.move : null;
    if (next === replay.losing) return analysis?.better_move;
    return analysis?.detours.find(({ first_seq }) => first_seq === next + 1)?.instead[0];
  }
  function suggest() {
    const move = advised();
    if (move) board.suggest(parseMove(move));
  }

  function content() {
    const { branch } = replay;
    if (branch) {
      const [moves, from] = [branch.frames.length - branch.fork, moveNumber(branch.frames[branch.fork - 1])];
      const stock = branch.frames[branch.fork - 1].piles.stock?.length > 1;
      return html`<p>
          The solver's win, in ${count(moves, "move")} from ${from ? `move ${from}` : "the deal"}.
          ${stock ? "It relies on the order of the hidden stock." : ""}
        </p>
        ${button("Back to the game", () => turnTo(null, branch.fork - 1))}`;
    }
    if (analysis) return won ? describeWin(replay, analysis) : describeLoss(replay, analysis, followWin);
    if (failure) return [failure, button("Try again", askAgain)];
    if (!feed.view.deal) return `${par} The analysis opens when the contest has closed.`;
    return won ? "Looking for a shorter win…" : "Looking for the move that lost the game…";
  }

  table.on("show", ask, signal);
  table.on("show", suggest, signal);
  table.add("controls", () => html`<div class="verdict">${content()}</div>`, signal);
  offerPractice(replay);
  // A failure to read par is ignored, since the note makes sense without it.
  if (feed.view.date && !feed.view.deal) readPar().catch(() => {});
  table.show(table.frame);
}
