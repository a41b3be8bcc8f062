/** @import {Table} from "./table.js" */
/** @import {CommandQueue} from "../../game/queue.js" */
/** @import {Icon} from "../../lib/icons.js" */
import { Hand } from "../../board/hand.js";
import { listenToKeyboard } from "../../board/keyboard.js";
import { listenToPointer } from "../../board/pointer.js";
import { html, icon } from "../../lib/html.js";
import { clearToast } from "../../lib/messages.js";

/**
 * @typedef {object} Tool A button of the toolbar.
 * @property {string} key Its shortcut, a small letter.
 * @property {Icon} icon
 * @property {() => {label: string, title?: string, disabled?: boolean, icon?: Icon}} state
 * @property {() => void} action
 *
 * @typedef {{table: Table, queue: CommandQueue, hand: Hand, addTool: (tool: Tool) => void,
 *   signal: AbortSignal}} Play What a feature of the playing mode is given.
 */

/**
 * Lets the viewer play, until `signal` ends it.
 * @param {Table} table @param {CommandQueue} queue
 * @param {((play: Play) => void)[]} features @param {AbortSignal} signal
 */
export function play(table, queue, features, signal) {
  const { feed, board } = table;
  const hand = new Hand(board, queue);
  /** @type {Record<string, () => void>} */
  const shortcuts = {};
  listenToPointer(hand, signal);
  listenToKeyboard(hand, shortcuts, signal);

  /** @param {Tool} tool */
  function addTool(tool) {
    shortcuts[tool.key] = () => {
      hand.drop();
      clearToast();
      tool.action();
    };
    const view = () => {
      const { label, title = label, disabled = false, icon: name = tool.icon } = tool.state();
      // Not the `disabled` attribute, which would drop the keyboard's focus.
      // prettier-ignore
      return html`<button type="button" title="${title} (${tool.key.toUpperCase()})" aria-disabled=${disabled}
        @click=${shortcuts[tool.key]}>${icon(name)}<span>${label}</span></button>`;
    };
    table.add("toolbar", view, signal);
  }
  addTool({
    key: "u",
    icon: "undo",
    state: () => ({ label: "Undo", disabled: !table.frame.made }),
    action: () => queue.undo(),
  });
  addTool({
    key: "r",
    icon: "redo",
    state: () => ({ label: "Redo", disabled: !table.frame.undone }),
    action: () => queue.redo(),
  });
  table.add("controls", () => html`<div class="toolbar">${table.region("toolbar")}</div>`, signal);

  let drawn = "";
  function draw() {
    const { frame } = queue;
    table.show(frame);
    board.element.ariaBusy = String(!queue.idle);
    // A hint stays lit through changes that leave the game as it was.
    const state = `${feed.frames.length} ${frame === feed.latest} ${JSON.stringify(frame.piles)}`;
    if (state !== drawn) hand.refresh();
    drawn = state;
  }
  feed.on("change", draw, signal);
  queue.on("change", draw, signal);
  board.element.classList.add("playable");
  signal.addEventListener("abort", () => {
    queue.callOff();
    board.element.classList.remove("playable");
    board.element.ariaBusy = null;
    board.unmark();
  });
  for (const feature of features) feature({ table, queue, hand, addTool, signal });
  draw();
}
