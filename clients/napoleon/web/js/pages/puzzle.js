/** @import {Puzzle} from "../protocol.js" */
/** @import {Held} from "../features/puzzles/kept.js" */
/** @import {Visit} from "../types.js" */
import { Board } from "../board/board.js";
import { Hand } from "../board/hand.js";
import { listenToKeyboard } from "../board/keyboard.js";
import { listenToPointer } from "../board/pointer.js";
import { rulesButton, rulesSection } from "../board/rules.js";
import { findKept, noteAnswer } from "../features/puzzles/kept.js";
import { PuzzleMoves } from "../features/puzzles/moves.js";
import { judgeOffline, Review } from "../features/puzzles/review.js";
import { href } from "../lib/address.js";
import { copyLinkButton } from "../lib/dialog.js";
import { count } from "../lib/format.js";
import { button, html, link, render, when } from "../lib/html.js";
import { announce, complain, toast } from "../lib/messages.js";
import { setTitle } from "../lib/router.js";
import { loadStyle } from "../lib/style.js";
import { connection, newKey } from "../net/connection.js";
import { get, getVariants } from "../net/http.js";
import { asPlayer } from "../net/identity.js";

/**
 * The puzzle that the address names, or else the player's next. Without the server, one that the device holds.
 * @param {string | undefined} id @param {AbortSignal} signal
 * @returns {Promise<{puzzle: Puzzle, held?: Held}>}
 */
async function load(id, signal) {
  const asking = id ? get(`puzzles/${encodeURIComponent(id)}`, signal) : asPlayer("puzzle.next", {}, signal);
  const given = await Promise.race([asking, connection.untilAway(signal)]);
  const held = given ? undefined : await findKept(id);
  return held ? { puzzle: held.puzzle, held } : asking;
}

/** @param {Visit} visit */
export async function show({ root, path, signal }) {
  const [variants, { puzzle, held }] = await Promise.all([
    getVariants(),
    load(path[1], signal),
    loadStyle("puzzles"),
  ]);
  signal.throwIfAborted();
  const title = path[1] === "daily" ? "Puzzle of the day" : "Puzzle";
  const task = `Bring a card home in ${count(puzzle.moves, "move")}, and keep the game winnable.`;
  setTitle(title);

  const variant = variants[puzzle.variant];
  const board = new Board(variant, signal);
  const moves = new PuzzleMoves(puzzle, variant);
  const hand = new Hand(board, moves);
  /** @type {Review | undefined} */
  let review;

  const undo = () => moves.closed || moves.show(moves.made.slice(0, -1));
  board.element.classList.add("playable");
  listenToPointer(hand, signal);
  listenToKeyboard(hand, { u: undo }, signal);

  /** @param {string[]} line */
  async function judge(line) {
    if (!held) return asPlayer("puzzle.answer", { puzzle: puzzle.id, moves: line, key: newKey() }, signal);
    await noteAnswer(held, line);
    return judgeOffline(held, moves, line);
  }

  /** @param {string[]} line */
  async function answer(line) {
    moves.closed = true;
    hand.drop();
    draw();
    try {
      review = new Review(puzzle, await judge(line), moves, signal);
    } catch (error) {
      if (signal.aborted) return;
      moves.closed = false;
      if (line.length) undo();
      draw();
      return complain(error);
    }
    if (signal.aborted) return;
    // So that Back comes to this puzzle, and not to the next.
    if (!path[1]) history.replaceState(history.state, "", href(`/puzzle/${puzzle.id}`));
    review.go(review.result.solved || review.result.trapped ? line.length : 0);
    announce(`${review.verdict} ${review.caption}`);
    /** @type {HTMLElement} */ (root.querySelector(".primary")).focus({ preventScroll: true });
  }

  function solving() {
    const left = puzzle.moves - moves.made.length;
    const progress = left === 1 ? "The next move is your answer." : `${count(left, "move")} left.`;
    const checking =
      connection.troubled && !held ? "It will be checked when you are back online." : "Checking…";
    return html`<p class="task">${task} <small>${moves.closed ? checking : progress}</small></p>
      <div class="actions">
        ${button("Undo", undo, { icon: "undo", disabled: moves.closed || !moves.made.length })}
        ${button("Give up", () => answer([]), { disabled: moves.closed })}
      </div>`;
  }

  function draw() {
    const source = review?.result.source;
    const page = html`<div class="table lesson puzzle">
      <div class="stage">
        <div class="head">
          <div class="title">
            <h1>${title}</h1>
            <p class="byline">${variant.name}</p>
          </div>
          ${rulesButton(variant)}
        </div>
        <div class="felt">${board.element}</div>
        <div class="controls">${review ? review.controls() : solving()}</div>
      </div>
      <div class="more">
        <div class="actions">
          ${copyLinkButton(`/puzzle/${puzzle.id}`)}
          ${when(source, () => link(`/game/${source?.game}`, "The game it comes from", "button"))}
          ${when(path[1] !== "daily", () => link("/puzzle/daily", "Puzzle of the day", "button"))}
        </div>
        ${rulesSection(variant)}
      </div>
    </div>`;
    render(page, root);
    board.show(moves.frame);
    hand.refresh();
  }

  moves.on("refused", (reason) => toast(reason, "bad"));
  moves.on("change", draw);
  connection.on("state", draw, signal);
  moves.on("moved", () => {
    const left = puzzle.moves - moves.made.length;
    if (left) announce(`${count(left, "move")} left.`);
    else answer(moves.made);
  });
  draw();
  announce(task);
}
