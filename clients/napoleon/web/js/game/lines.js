// A line is all that was played, in order: moves, and `undo` for each that was taken back.
/** @import {GameEvent} from "../types.js" */
/** @import {Pending} from "./pending.js" */
import { movesOf } from "./pending.js";

/** @typedef {{type: "move" | "undo", move: string}} Step */

/** @param {GameEvent[]} events @returns {Step[]} */
export const lineOfEvents = (events) =>
  events.flatMap(({ kind, move, cards }) =>
    move && cards ? [{ type: kind === "undone" ? "undo" : "move", move }] : [],
  );

/** @param {Pending[]} commands @returns {Step[]} */
export const lineOfCommands = (commands) =>
  commands.flatMap((command) =>
    movesOf(command).map((move) => ({ type: command.type === "undo" ? "undo" : "move", move })),
  );

/** How many steps two lines share before they part. @param {Step[]} one @param {Step[]} other */
export function sharedSteps(one, other) {
  const parting = one.findIndex(({ type, move }, at) => type !== other[at]?.type || move !== other[at].move);
  return parting < 0 ? one.length : parting;
}
