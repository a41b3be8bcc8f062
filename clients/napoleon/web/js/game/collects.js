// A collect is stored as separate moves. This device remembers which, so that Undo and Redo take them as one.
/** @import {GameEvent} from "../types.js" */
/** @import {Feed} from "./feed.js" */
/** @import {Moves} from "./frames.js" */
/** @import {Span} from "./pending.js" */
import { onDevice } from "../lib/storage.js";

const MOST_REMEMBERED = 200;

/** @returns {{game: string, at: number, first: number, last: number}[]} */
const remembered = () => onDevice.get("collects") ?? [];

/** @param {string} game @param {GameEvent[]} events The reply's. After a retry, later commands' may follow. */
export function rememberCollect(game, events) {
  const own = events.filter(({ kind, at }) => kind === "moved" && at === events[0].at);
  if (own.length < 2) return;
  const collect = { game, at: own[0].at, first: own[0].seq, last: own[own.length - 1].seq };
  onDevice.set("collects", [collect, ...remembered()].slice(0, MOST_REMEMBERED));
}

/**
 * The top move of a stack, and those under it that the same collect made.
 * @param {Feed} feed @param {Moves} stack @param {Span[]} pending The collects that are not stored yet.
 */
export function nextToReverse({ id, frames }, stack, pending) {
  if (!stack) return [];
  const { seq } = stack;
  // The time tells a collect from moves that took its place after the server lost history.
  const stored = remembered().filter(({ game, at }) => game === id && frames[seq - 1]?.event.at === at);
  const collect = [...pending, ...stored].find(({ first, last }) => first <= seq && seq <= last);
  const { first, last } = collect ?? { first: seq, last: seq };
  const moves = [stack.move];
  for (let next = stack.rest; next && first <= next.seq && next.seq <= last; next = next.rest)
    moves.push(next.move);
  return moves;
}
