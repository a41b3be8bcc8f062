/** @import {Pushes} from "../protocol.js" */
/** @import {Fields, Player} from "../types.js" */
/** @import {Live} from "./live.js" */
import { getList } from "./http.js";

const PAGE = 50;

/** A query string with its `?`, of those fields that are set. @param {Record<string, unknown>} fields */
export function query(fields) {
  const set = Object.entries(fields).filter(([, value]) => value);
  return set.length ? `?${new URLSearchParams(set.map(([name, value]) => [name, String(value)]))}` : "";
}

/** A leaderboard that the reader can make longer. @template {"daily" | "season" | "ratings"} T */
export class Leaderboard {
  rows = PAGE;
  #topic;
  #route;

  /** @param {T} topic @param {(shown: any) => string} route Where the rest of the leaderboard is read. */
  constructor(topic, route) {
    this.#topic = topic;
    this.#route = route;
  }

  /** @param {Live} live @param {Fields<`${T}.watch`>} fields @param {string} [occasion] As for `live.follow`. @returns {Promise<Shown<T>>} */
  async follow(live, fields, occasion) {
    return this.lengthened(
      live,
      /** @type {any} */ (await live.follow(this.#topic, fields, occasion))[this.#topic],
    );
  }

  /** @param {Live} live @param {any} first Its first page. @returns {Promise<Shown<T>>} */
  async lengthened(live, first) {
    if (this.rows === PAGE) return first;
    const key = (/** @type {{player: Player}} */ { player }) => player.id;
    const [route, list] = [this.#route(first), { field: "standings", key, count: this.rows }];
    // All rows are read again with a new result, which moves every rank below it.
    const version = JSON.stringify([route, this.rows, first.total, first.standings]);
    return { ...first, standings: await live.read(version, (signal) => getList(route, list, signal)) };
  }

  /** @param {Live} live */
  more(live) {
    this.rows += PAGE;
    live.redraw();
  }

  shorten() {
    this.rows = PAGE;
  }
}

/** @template {"daily" | "season" | "ratings"} T @typedef {T extends keyof Pushes[T] ? Pushes[T][T] : never} Shown */
