/** @import {Visit} from "../types.js" */
import { Board } from "../board/board.js";
import { Hand } from "../board/hand.js";
import { listenToKeyboard } from "../board/keyboard.js";
import { listenToPointer } from "../board/pointer.js";
import { rulesButton, rulesSection } from "../board/rules.js";
import { dealPath } from "../features/deals/deals.js";
import { LessonMoves } from "../features/lessons/moves.js";
import { noteOffered } from "../features/lessons/offer.js";
import { html, icon, link, render, when } from "../lib/html.js";
import { announce, toast } from "../lib/messages.js";
import { notFound, setTitle } from "../lib/router.js";
import { getKept, getVariants } from "../net/http.js";
import { parseMove } from "../rules/notation.js";

/** The lesson whose number is in the address, or the first. @param {Visit} visit */
export async function show({ root, path, signal }) {
  const [variants, { lessons }] = await Promise.all([getVariants(), getKept("lessons")]);
  signal.throwIfAborted();
  const number = Number(path[1] ?? 1);
  const lesson = lessons[number - 1];
  if (!lesson) throw notFound("lesson");
  setTitle(`Learn: ${lesson.title}`);
  noteOffered();

  const variant = variants[lesson.variant];
  const board = new Board(variant, signal);
  const moves = new LessonMoves(lesson, variant);
  const hand = new Hand(board, moves);
  board.element.classList.add("playable");
  listenToPointer(hand, signal);
  listenToKeyboard(hand, {}, signal);

  const last = number === lessons.length;
  const onward = last ? dealPath(lessons[0].variant, "winnable") : `/learn/${number + 1}`;
  const step = (/** @type {{title: string}} */ { title }, /** @type {number} */ at) =>
    html`<li aria-current=${at + 1 === number ? "step" : "false"}>${link(`/learn/${at + 1}`, title)}</li>`;

  function draw() {
    const { answer } = moves;
    const page = html`<div class="table lesson">
      <div class="stage">
        <div class="head">
          <div class="title">
            <h1>${lesson.title}</h1>
            <p class="byline">Step ${number} of ${lessons.length} · ${variant.name}</p>
          </div>
          ${rulesButton(variant)}
        </div>
        <div class="felt">${board.element}</div>
        <div class="controls">
          <p class="task">${answer ? [icon("check"), answer.remark] : lesson.task}</p>
          <div class="actions">
            ${when(number > 1, () => link(`/learn/${number - 1}`, "Back", "button"))}
            ${link(onward, last ? "Play a game" : answer ? "Next" : "Skip", answer ? "button primary" : "button")}
          </div>
        </div>
      </div>
      <div class="more">
        <nav aria-label="Lessons">
          <ol>
            ${lessons.map(step)}
          </ol>
        </nav>
        ${rulesSection(variant)}
      </div>
    </div>`;
    render(page, root);
    board.show(moves.frame);
    hand.refresh();
  }

  hand.on("change", () => {
    if (hand.held || moves.answer) return;
    const asked = lesson.answers.map(({ move }) => parseMove(move));
    board.mark(
      "hinted",
      asked.map(({ source }) => source),
      asked[0].size,
    );
    board.mark(
      "target",
      asked.map(({ target }) => target),
    );
  });
  moves.on("refused", (reason) => toast(reason, "bad"));
  moves.on("change", () => {
    draw();
    announce(moves.answer?.remark ?? "");
    /** @type {HTMLElement} */ (root.querySelector(".primary")).focus({ preventScroll: true });
  });
  draw();
  announce(lesson.task);
}
