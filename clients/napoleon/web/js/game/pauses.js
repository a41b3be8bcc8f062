// The pauses of a casual game's clock. Only this device knows of them, so the server's times include them.
import { onDevice } from "../lib/storage.js";
import { connection } from "../net/connection.js";

const MOST_GAMES = 30;

/** By game: the length of the pauses that have ended, and when the present one began. @returns {Record<string, {ms: number, since?: number}>} */
const stored = () => onDevice.get("pauses") ?? {};

/** @param {string} game */
export const isPaused = (game) => Boolean(stored()[game]?.since);

/** @param {string} game @param {number} now */
export function pausedMs(game, now) {
  const { ms = 0, since = now } = stored()[game] ?? {};
  return ms + Math.max(0, now - since);
}

/** @param {string} game @param {boolean} paused */
export function setPaused(game, paused) {
  const now = connection.now();
  const others = Object.entries(stored()).filter(([id]) => id !== game);
  const own = { ms: pausedMs(game, now), since: paused ? now : undefined };
  onDevice.set("pauses", { ...Object.fromEntries(others.slice(1 - MOST_GAMES)), [game]: own });
}
