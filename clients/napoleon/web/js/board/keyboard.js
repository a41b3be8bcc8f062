/** @import {Board} from "./board.js" */
/** @import {Hand} from "./hand.js" */
import { openDialog } from "../lib/dialog.js";
import { html } from "../lib/html.js";
import { settings } from "../lib/settings.js";

const HELP = [
  ["Arrows, Tab", "Go from pile to pile"],
  ["Enter, Space", "Pick up a card, put it down, or draw"],
  ["Escape", "Put the card back"],
  ["+ and −", "Hold a longer or shorter run"],
  ["T", "Go to the next pile that takes the card"],
  ["B", "Send the card to the best place"],
  ["1 to 9, 0", "Go to a row"],
  ["D", "Draw from the stock"],
  ["U, Ctrl+Z", "Undo"],
  ["R, Ctrl+Y", "Redo"],
  ["H", "Hint, or stop looking for one"],
  ["S", "Show me a win, or stop showing it"],
  ["C", "Collect"],
  ["?", "This list"],
];

export function showKeys() {
  // prettier-ignore
  const rows = HELP.map(([keys, effect]) => html`<dt>${keys}</dt><dd>${effect}</dd>`);
  openDialog("Keys", html`<dl class="keys">${rows}</dl>`);
}

/** @type {Record<string, string>} */
const SIGNS = { Minus: "-", Equal: "=", Slash: "?" };

/**
 * What a key stands for in a shortcut: its own character, or on a layout that puts no Latin letter or
 * no digit there, what a US keyboard has in that place.
 * @param {KeyboardEvent} event
 */
function shortcutOf({ key, code }) {
  if (/^[a-z\d+=?-]$/i.test(key)) return key.toLowerCase();
  if (code.startsWith("Digit")) return code.slice(-1);
  // Dvorak has punctuation where others have letters, and its own letters elsewhere.
  if (/^[ -~]$/.test(key)) return key;
  return code.startsWith("Key") ? code.slice(-1).toLowerCase() : (SIGNS[code] ?? key);
}

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The nearest pile in a direction, preferring one in line. @param {Board} board @param {string} from @param {number[]} way */
function neighbour(board, from, [across, down]) {
  const places = board.layout?.places ?? {};
  const ahead = Object.entries(places).flatMap(([name, place]) => {
    const [x, y] = [place.x - places[from].x, place.y - places[from].y];
    const forward = x * across + y * down;
    return forward > 1 ? [{ name, cost: forward + 4 * Math.abs(x * down + y * across) }] : [];
  });
  return ahead.sort((a, b) => a.cost - b.cost)[0]?.name;
}

/**
 * Makes the piles buttons, and the whole game playable from the keyboard.
 * @param {Hand} hand @param {Record<string, () => void>} tools By their letters. @param {AbortSignal} signal
 */
export function listenToKeyboard(hand, tools, signal) {
  const { board } = hand;
  const elements = Object.values(board.piles).map((pile) => pile.element);
  for (const element of elements) Object.assign(element, { role: "button", tabIndex: 0 });
  signal.addEventListener("abort", () => {
    for (const element of elements) {
      Object.assign(element, { role: "img", ariaPressed: null }).removeAttribute("tabindex");
    }
  });
  const focus = (/** @type {string} */ name) => board.piles[name]?.element.focus();

  /** @param {KeyboardEvent} event @param {string} pile The one in focus, if any. @returns {(() => void) | undefined} */
  function actionFor(event, pile) {
    const { key, ctrlKey, metaKey, shiftKey, repeat } = event;
    const letter = shortcutOf(event);
    if (ctrlKey || metaKey) return { z: shiftKey ? tools.r : tools.u, y: tools.r }[letter];
    if (key === "Escape") return () => hand.cancel();
    if (key in ARROWS) return () => focus(pile ? neighbour(board, pile, ARROWS[key]) : "t1");
    if (pile && (key === "Enter" || key === " ")) return () => repeat || hand.choose(pile);
    if (!pile && !settings().shortcuts) return undefined;
    if (/^\d$/.test(letter)) return () => focus(`t${Number(letter) || 10}`);
    const nextTarget = () => focus(hand.targets[(hand.targets.indexOf(pile) + 1) % hand.targets.length]);
    const toBestPlace = () => hand.sendToBestPlace(hand.held?.source ?? pile, hand.size || 1);
    const longer = () => hand.resize(1);
    const onBoard = { "+": longer, "=": longer, "-": () => hand.resize(-1), t: nextTarget, b: toBestPlace };
    const anywhere = { ...tools, d: () => hand.draw(), "?": showKeys };
    return { ...onBoard, ...(settings().shortcuts && anywhere) }[letter];
  }

  addEventListener(
    "keydown",
    (event) => {
      const target = /** @type {HTMLElement} */ (event.target);
      if (event.altKey || target.closest("dialog, input, select, textarea")) return;
      // Away from the board, arrows scroll whatever has the focus.
      if (event.key in ARROWS && !target.matches("body, main, [data-pile]")) return;
      const action = actionFor(event, target.dataset.pile ?? "");
      if (!action) return;
      event.preventDefault();
      action();
    },
    { signal },
  );
}
