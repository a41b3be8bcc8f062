/** @import {Player} from "../types.js" */
import { Emitter } from "../ui/emitter.js";
import { onDevice } from "../ui/storage.js";
import { fullUrl } from "./address.js";
import { persist, refusedWith, ServerError, unreachable } from "./errors.js";

const IDLE_MS = 15_000;
const SLOW_REPLY_MS = 3000;
const DEAD_MS = 6000;

export const openSocket = () => new WebSocket(fullUrl("/v1/ws?resets=true").replace("http", "ws"));

/** Names a command, so that the server applies it once however often it is sent. */
export const newKey = () =>
  [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("");

/**
 * The page's one socket, which comes back by itself.
 * Emits every push by its type, and `open`, `state`, `identity` and `disowned`.
 */
class Connection extends Emitter {
  /** @type {Player | null} */
  player = null;
  /** The token that the server has accepted. @type {string | null} */
  token = null;
  online = false;
  /** Whether the reader should be told that the server is out of reach. */
  troubled = false;

  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, {resolve: (reply: any) => void, reject: (error: Error) => void}>} */
  #unanswered = new Map();
  /** @type {(() => void)[]} */
  #awaitingOpen = [];
  /** @type {string | null} */
  #refusedToken = null;
  #lastId = 0;
  #failures = 0;
  #heardAt = 0;
  #clockOffset = 0;
  #retryTimer = 0;
  #deathTimer = 0;

  start() {
    this.#connect();
    // After sleep or a change of network a socket can be dead without ever closing.
    setInterval(() => {
      const patience = this.#unanswered.size ? SLOW_REPLY_MS : IDLE_MS;
      if (this.online && Date.now() - this.#heardAt > patience) this.#probe();
    }, 1000);
    addEventListener("online", () => this.#probe());
    addEventListener("offline", () => this.#probe());
    document.addEventListener("visibilitychange", () => document.hidden || this.#probe());
    addEventListener("storage", ({ key }) => {
      if (key === "napoleon.token") this.reconnect();
    });
  }

  /** The server's time. */
  now() {
    return Date.now() + this.#clockOffset;
  }

  /** Starts afresh, with the token that is now stored. */
  reconnect() {
    this.#drop();
    this.#connect();
  }

  /** @returns {Promise<void>} */
  ready() {
    return this.online ? Promise.resolve() : new Promise((resolve) => this.#awaitingOpen.push(resolve));
  }

  /** Sends once, as soon as there is a connection. @param {string} type @param {object} [fields] */
  async request(type, fields) {
    await this.ready();
    return this.#send(type, fields);
  }

  /** Sends until there is an answer. @param {string} type @param {object} [fields] @param {AbortSignal} [signal] */
  insist(type, fields, signal) {
    return persist(async () => {
      await this.ready();
      signal?.throwIfAborted();
      return this.#send(type, fields);
    }, signal);
  }

  /**
   * Follows a lobby, daily or race across reconnections. Resolves after the first `show`.
   * @param {string} topic @param {object} fields @param {(message: any) => void} show @param {AbortSignal} signal
   */
  async follow(topic, fields, show, signal) {
    const watch = async () => show(await this.insist(`${topic}.watch`, fields, signal));
    signal.addEventListener("abort", () => this.tell(`${topic}.unwatch`, fields));
    await watch();
    this.on(topic, show, signal);
    this.on("open", () => watch().catch(() => {}), signal);
  }

  /** Sends a request that a new connection would not need. @param {string} type @param {object} [fields] */
  tell(type, fields) {
    if (this.online) this.#send(type, fields).catch(() => {});
  }

  /** @param {{player: Player, token: string}} welcome The reply to `hello`. */
  adopt({ player, token }) {
    this.player = player;
    this.token = token;
    this.#refusedToken = null;
  }

  /** @param {string} type @param {object} [fields] @returns {Promise<any>} */
  #send(type, fields) {
    return new Promise((resolve, reject) => {
      if (this.#socket?.readyState !== WebSocket.OPEN) return reject(unreachable());
      const id = ++this.#lastId;
      this.#unanswered.set(id, { resolve, reject });
      this.#socket.send(JSON.stringify({ ...fields, type, id }));
    });
  }

  #connect() {
    clearTimeout(this.#retryTimer);
    const socket = (this.#socket = openSocket());
    this.#expectLife();
    socket.onopen = () => this.#greet().catch(() => socket === this.#socket && this.#fail());
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#fail();
  }

  async #greet() {
    const token = onDevice.get("token");
    const before = this.player?.id;
    try {
      const reply = await (token ? this.#send("hello", { token }) : this.#send("ping"));
      this.adopt(token ? reply : { player: null, token: null });
    } catch (error) {
      if (!refusedWith(error, "unauthorized", "forbidden", "bad_request")) throw error;
      this.player = this.token = null;
      // Once, not at every reconnection.
      if (token !== this.#refusedToken) this.emit("disowned", error);
      this.#refusedToken = token;
    }
    this.online = true;
    this.troubled = false;
    this.#failures = 0;
    for (const resolve of this.#awaitingOpen.splice(0)) resolve();
    this.emit("state");
    this.emit(before && before !== this.player?.id ? "identity" : "open");
  }

  /** @param {any} message */
  #receive(message) {
    this.#heardAt = Date.now();
    clearTimeout(this.#deathTimer);
    this.#deathTimer = 0;
    if (message.now) this.#clockOffset = message.now - Date.now();
    if (message.type !== "ok" && message.type !== "error") return this.emit(message.type, message);
    const request = this.#unanswered.get(message.id);
    this.#unanswered.delete(message.id);
    if (message.type === "ok") request?.resolve(message);
    else request?.reject(new ServerError(message));
  }

  #probe() {
    if (!this.#socket) return this.#connect();
    if (this.#deathTimer) return;
    this.#expectLife();
    this.tell("ping");
  }

  #expectLife() {
    this.#deathTimer = setTimeout(() => this.#fail(), DEAD_MS * Math.min(3, 1 + this.#failures));
  }

  #fail() {
    this.#drop();
    this.troubled = true;
    this.emit("state");
    // Jitter, so that a restarted server is not met by everyone at once.
    const wait = Math.min(3000, 250 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#retryTimer = setTimeout(() => this.#connect(), wait);
  }

  #drop() {
    clearTimeout(this.#deathTimer);
    this.#deathTimer = 0;
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.online = false;
    for (const { reject } of this.#unanswered.values()) reject(unreachable());
    this.#unanswered.clear();
  }
}

export const connection = new Connection();
