/** @import {Pushes} from "../protocol.js" */
/** @import {Fields, Player} from "../types.js" */
import { every, serially } from "../lib/emitter.js";
import { complain } from "../lib/messages.js";
import { connection } from "./connection.js";
import { getList } from "./http.js";

const PAGE = 50;
const POLL_MS = 5000;

/** A query string with its `?`, of those fields that are set. @param {Record<string, unknown>} fields */
export function query(fields) {
  const set = Object.entries(fields).filter(([, value]) => value);
  return set.length ? `?${new URLSearchParams(set.map(([name, value]) => [name, String(value)]))}` : "";
}

/**
 * Follows a leaderboard. Resolves after the first `show`, whose `more` makes the leaderboard longer.
 * @template {"daily" | "season" | "ratings"} T
 * @param {T} topic @param {Fields<`${T}.watch`>} fields
 * @param {(leaderboard: Leaderboard<T>) => string} route Where the rest of the leaderboard is read.
 * @param {(leaderboard: Leaderboard<T>, more: () => void) => void} show @param {AbortSignal} signal
 */
export async function followLeaderboard(topic, fields, route, show, signal) {
  /** @type {any} */
  let pushed;
  let rows = PAGE;
  // All rows are read again together, since one new result moves every rank below it.
  const load = serially(async () => {
    const key = (/** @type {{player: Player}} */ { player }) => player.id;
    const longer =
      rows > PAGE && (await getList(route(pushed), { field: "standings", key, count: rows }, signal));
    signal.throwIfAborted();
    show({ ...pushed, standings: longer || pushed.standings }, more);
  });
  function more() {
    rows += PAGE;
    load().catch(complain);
  }
  /** @param {any} message */
  function accept(message) {
    pushed = message[topic];
    load().catch(complain);
  }
  await connection.follow(topic, fields, accept, signal);
  await load();
  every(POLL_MS, () => rows > PAGE && !document.hidden && load().catch(complain), signal);
}

/** @template {"daily" | "season" | "ratings"} T @typedef {T extends keyof Pushes[T] ? Pushes[T][T] : never} Leaderboard */
