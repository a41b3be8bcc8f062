/** @import {Board} from "./board.js" */
/** @import {Hand} from "./hand.js" */
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { settings } from "../ui/settings.js";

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
  ["H", "Hint"],
  ["C", "Collect"],
  ["?", "This list"],
];

export function showKeys() {
  openDialog(
    "Keys",
    h(
      "dl",
      "keys",
      HELP.map(([keys, effect]) => [h("dt", "", keys), h("dd", "", effect)]),
    ),
  );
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
 * @param {Hand} hand @param {Record<"undo" | "redo" | "hint" | "collect", () => void>} actions @param {AbortSignal} signal
 */
export function listenToKeyboard(hand, actions, signal) {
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
  function actionFor({ key, ctrlKey, metaKey, shiftKey, repeat }, pile) {
    const letter = key.toLowerCase();
    if (ctrlKey || metaKey) return { z: shiftKey ? actions.redo : actions.undo, y: actions.redo }[letter];
    if (key === "Escape") return () => hand.cancel();
    if (key in ARROWS) return () => focus(pile ? neighbour(board, pile, ARROWS[key]) : "t1");
    if (pile && (key === "Enter" || key === " ")) return () => repeat || hand.touch(pile);
    if (!pile && !settings().shortcuts) return undefined;
    if (/^\d$/.test(key)) return () => focus(`t${Number(key) || 10}`);
    const nextTarget = () => focus(hand.targets[(hand.targets.indexOf(pile) + 1) % hand.targets.length]);
    const toBestPlace = () => hand.sendToBestPlace(pile);
    const longer = () => hand.resize(1);
    const onBoard = { "+": longer, "=": longer, "-": () => hand.resize(-1), t: nextTarget, b: toBestPlace };
    const anywhere = {
      u: actions.undo,
      r: actions.redo,
      h: actions.hint,
      c: actions.collect,
      d: () => hand.draw(),
      "?": showKeys,
    };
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
