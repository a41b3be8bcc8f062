// The one way for a page to show the server's data, and keep it true while the page stays open.

/** @import {Pushes, Requests} from "../protocol.js" */
/** @import {Body, Fields} from "../types.js" */
/** @import {Topic} from "./connection.js" */
import { every, serially, sleep, within } from "../lib/emitter.js";
import { complain } from "../lib/messages.js";
import { showPage } from "../lib/router.js";
import { connection } from "./connection.js";
import { refusedWith } from "./errors.js";
import { get, getList } from "./http.js";

const POLL_MS = 10_000;
const OPTIONAL_MS = 1000;

/**
 * @typedef {object} Source One route or topic that a page shows.
 * @property {string} key What was asked for.
 * @property {AbortController} part
 * @property {Promise<unknown>} ready
 * @property {unknown} [value]
 * @property {unknown} [error]
 * @property {() => unknown} [reload]
 */

/** @param {unknown} error */
const isGone = (error) => refusedWith(error, "forbidden", "not_found", "unauthorized");

/**
 * Runs `view` now, and again whenever anything that it took from `live` has changed. Resolves after the first run.
 * A view asks for all that it shows and then draws. What it has asked for before comes at once, and what it no longer
 * asks for is dropped. If it lets a refusal through, the page gives way to what a fresh load would show.
 * @param {AbortSignal} signal @param {(live: Live) => Promise<unknown>} view
 */
export async function showLive(signal, view) {
  const live = new Live(signal, view);
  await live.start();
  return live;
}

/** Topics are pushed. Routes are read again regularly, after an absence, and when a followed player has news. */
export class Live {
  /** @type {Map<string, Source>} */
  #sources = new Map();
  #used = new Set();
  #signal;
  #run;

  /** @param {AbortSignal} signal @param {(live: Live) => Promise<unknown>} view */
  constructor(signal, view) {
    this.#signal = signal;
    this.#run = serially(async () => {
      signal.throwIfAborted();
      this.#used.clear();
      if (connection.player) this.follow("player", { player: connection.player.id }).catch(() => {});
      await view(this);
      for (const slot of this.#sources.keys()) if (!this.#used.has(slot)) this.#drop(slot);
    });
  }

  async start() {
    const signal = this.#signal;
    await this.#run();
    const refresh = () => connection.online && !document.hidden && this.refresh();
    signal.throwIfAborted();
    const timer = setInterval(refresh, POLL_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
    document.addEventListener("visibilitychange", refresh, { signal });
    connection.on("open", this.refresh, signal);
    connection.on("club.left", this.#startOver, signal);
  }

  /** The server has stopped sending what belongs to a club, so everything is asked for again. */
  #startOver = () => {
    for (const slot of this.#sources.keys()) this.#drop(slot);
    this.redraw();
  };

  /** Runs the view again, for when the reader has chosen something else to see. */
  redraw = () =>
    this.#run().catch((error) => {
      if (this.#signal.aborted) return;
      if (isGone(error)) showPage();
      else complain(error);
    });

  /** For a page that shows a clock, or a state that time alone changes. */
  redrawEverySecond() {
    every(1000, this.redraw, this.#signal);
  }

  /** Reads every route again now, for when the reader has changed something. */
  refresh = () => {
    for (const [slot, source] of this.#sources) {
      if (!source.error) source.reload?.();
      else (this.#drop(slot), this.redraw());
    }
  };

  /** @template {string} R @param {R} route @returns {Promise<Body<R>>} */
  get = (route) => this.read(route, (signal) => get(route, signal));

  /** As `getList`. @template T @param {string} route @param {Parameters<typeof getList<T>>[1]} list */
  list = (route, list) =>
    this.read(`${route} ${list.field} ${list.count}`, (signal) => getList(route, list, signal));

  /**
   * Anything else that can be read, such as the reply to a request.
   * @template T @param {string} key Names it. @param {(signal: AbortSignal) => Promise<T>} load @returns {Promise<T>}
   */
  read = (key, load) =>
    this.#use(key, key, (source) => {
      const { signal } = source.part;
      const reload = serially(async () => this.#accept(source, await load(signal)));
      // After any other failure the page keeps what it has, until the next try.
      source.reload = () => reload().catch((error) => isGone(error) && this.#accept(source, null, error));
      return reload();
    });

  /**
   * For a part that the page can do without, such as one that needs the archive of old games. It is undefined while
   * it is slow or fails.
   * @template T @param {Promise<T>} reading @returns {Promise<T | undefined>}
   */
  async optional(reading) {
    const answer = reading.catch(() => undefined);
    if (await Promise.race([answer.then(() => true), sleep(connection.troubled ? 0 : OPTIONAL_MS)]))
      return answer;
    answer.then(this.redraw);
  }

  /**
   * The latest message of a topic.
   * @template {Topic} T @param {T} topic @param {Fields<`${T}.watch`>} fields
   * @param {string} [occasion] When it changes the topic is asked for again, such as the date for "this week".
   * @returns {Promise<Omit<Pushes[T], "type">>}
   */
  follow(topic, fields, occasion = "") {
    // A socket follows many races and players, but only one of each other topic.
    const id = topic === "race" || topic === "player" ? /** @type {any} */ (fields)[topic] : null;
    return this.#use(`${topic} ${id}`, JSON.stringify(fields) + occasion, (source) => {
      const accept = (/** @type {any} */ message) => {
        if (id && message[topic].id !== id) return;
        if (topic === "player" && source.value) this.refresh();
        this.#accept(source, message);
      };
      const failed = (/** @type {unknown} */ error) => isGone(error) && this.#accept(source, null, error);
      return connection.follow(topic, fields, accept, source.part.signal, failed);
    });
  }

  /** @param {string} slot @param {string} key @param {(source: Source) => Promise<unknown>} open @returns {Promise<any>} */
  async #use(slot, key, open) {
    this.#used.add(slot);
    if (this.#sources.get(slot)?.key !== key) {
      this.#drop(slot);
      const fresh = /** @type {Source} */ ({ key, part: within(this.#signal) });
      fresh.ready = open(fresh).catch((error) => (fresh.error = error));
      this.#sources.set(slot, fresh);
    }
    const source = /** @type {Source} */ (this.#sources.get(slot));
    await source.ready;
    this.#signal.throwIfAborted();
    if (source.error) throw source.error;
    return source.value;
  }

  /** @param {Source} source @param {unknown} value @param {unknown} [error] */
  #accept(source, value, error) {
    const changed = "value" in source && JSON.stringify(value) !== JSON.stringify(source.value);
    Object.assign(source, { value, error });
    if (changed) this.redraw();
  }

  /** @param {string} slot */
  #drop(slot) {
    this.#sources.get(slot)?.part.abort();
    this.#sources.delete(slot);
  }
}
