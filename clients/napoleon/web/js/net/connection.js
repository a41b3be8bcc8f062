/** @import {Pushes, Replies, Requests} from "../protocol.js" */
/** @import {Fields, Player} from "../types.js" */
import { fullUrl, href } from "../lib/address.js";
import { commit, Emitter, every, within } from "../lib/emitter.js";
import { onDevice } from "../lib/storage.js";
import { keepToken, recoverToken } from "./cookie.js";
import { persist, refusedWith, ServerError, unreachable } from "./errors.js";

const IDLE_MS = 15_000;
const SLOW_REPLY_MS = 3000;
const SILENCE_MS = 6000;
const AWAY_CHECK_MS = 250;
const BAN_CHECK_MS = 5000;
const FAILED_HANDSHAKES_TO_REPORT = 3;

export const openSocket = () => new WebSocket(fullUrl("/v1/ws?legal=false").replace("http", "ws"));

/** Names a command, so that the server applies it once however often it is sent. */
export const newKey = () => btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(12))));

/** The player that the server last took this token for. @param {string | null} token @returns {Player | null} */
function lastPlayer(token) {
  const last = onDevice.get("player");
  return last && last.token === token ? last.player : null;
}

/** @typedef {{[T in keyof Pushes]: `${T}.watch` extends keyof Requests ? T : never}[keyof Pushes]} Topic */

/**
 * The page's one socket, which reconnects by itself. It emits every push by its type, and also:
 * `open` at each connection, `identity` instead if the player is now another, `state` when `problem` may have
 * changed, `refused` when the server turns down the stored token, and then `signed-out` with the player, unless banned.
 */
class Connection extends Emitter {
  /** @type {Player | null} */
  player = null;
  /** The token that the server has accepted. @type {string | null} */
  token = null;
  online = false;
  /** Why there is no socket; "blocked" if HTTP gets through. @type {"unreachable" | "blocked" | null} */
  problem = null;
  /** Why the stored token does not work: `forbidden` for a ban. @type {ServerError | null} */
  refusal = null;

  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, {resolve: (reply: any) => void, reject: (error: Error) => void}>} */
  #unanswered = new Map();
  /** @type {(() => void)[]} */
  #awaitingOpen = [];
  /** @type {string | null} */
  #refusedToken = null;
  /** How many parts of the page follow each topic. @type {Map<string, number>} */
  #followers = new Map();
  #greeted = false;
  #lastId = 0;
  #failedHandshakes = 0;
  #healthCheck = new AbortController();
  #failures = 0;
  #heardAt = 0;
  #droppedAt = Date.now();
  #clockOffset = 0;
  #retryTimer = 0;
  #silenceTimer = 0;

  start() {
    this.#connect();
    // After sleep or a change of network a socket can be dead without ever closing.
    setInterval(() => {
      const patience = this.#unanswered.size ? SLOW_REPLY_MS : IDLE_MS;
      if (this.online && Date.now() - this.#heardAt > patience) this.#probe();
    }, 1000);
    // The server sends nothing to a banned player, so the end of a ban has to be asked for.
    setInterval(() => {
      if (this.online && this.refusal?.code === "forbidden") this.#signInAgain();
    }, BAN_CHECK_MS);
    this.on("player", ({ player }) => {
      if (player.id === this.player?.id) this.player = player;
    });
    addEventListener("online", () => this.#probe());
    addEventListener("offline", () => this.#probe());
    document.addEventListener("visibilitychange", () => document.hidden || this.#probe());
    addEventListener("storage", ({ key }) => {
      if (key === "napoleon.token") this.reconnect();
    });
  }

  /** Whether the reader has been told that there is no connection. */
  get troubled() {
    return this.problem !== null;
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

  /** Resolves at the next event of a name, or rejects when `signal` aborts. @param {string} name @param {AbortSignal} signal */
  next(name, signal) {
    signal.throwIfAborted();
    const waiting = within(signal);
    return new Promise((resolve, reject) => {
      this.on(name, resolve, waiting.signal);
      waiting.signal.addEventListener("abort", () => reject(signal.reason));
    }).finally(() => waiting.abort());
  }

  /**
   * Resolves once there is no server to wait for: it cannot be reached, or a network swallows the attempt.
   * By then `player` is the one who was here last. It never resolves once `signal` has aborted.
   * @param {AbortSignal} signal @returns {Promise<undefined>}
   */
  untilAway(signal) {
    const waiting = within(signal);
    return new Promise((resolve) => {
      const check = () => {
        if (!this.troubled && (this.online || Date.now() - this.#droppedAt < SLOW_REPLY_MS)) return;
        this.#recallPlayer();
        waiting.abort();
        resolve(undefined);
      };
      this.on("state", check, waiting.signal);
      every(AWAY_CHECK_MS, check, waiting.signal);
    });
  }

  /** If the server turns out to disagree, that is a change of `identity`. */
  #recallPlayer() {
    if (this.#greeted) return;
    this.#greeted = true;
    this.player = lastPlayer(onDevice.get("token"));
  }

  /**
   * Sends once, as soon as there is a connection.
   * @template {keyof Requests} T @param {T} type @param {Fields<T>} [fields]
   */
  async request(type, fields) {
    await this.ready();
    return this.#send(type, fields);
  }

  /**
   * Sends until there is an answer, or until `signal` aborts.
   * @template {keyof Requests} T @param {T} type @param {Fields<T>} [fields] @param {AbortSignal} [signal]
   */
  insist(type, fields, signal) {
    return persist(async () => {
      await this.ready();
      return commit(signal, () => this.#send(type, fields));
    }, signal);
  }

  /**
   * Follows a topic, such as a race, across reconnections. Resolves after the first `show`.
   * @template {Topic} T
   * @param {T} topic @param {Fields<`${T}.watch`>} fields
   * @param {(message: Replies[`${T}.watch`] | Pushes[T]) => void} show @param {AbortSignal} signal
   * @param {(error: unknown) => void} [failed] Told if the topic is refused on a later connection.
   */
  async follow(topic, fields, show, signal, failed = () => {}) {
    const watch = async () => show(await this.insist(`${topic}.watch`, fields, signal));
    const key = JSON.stringify([topic, fields]);
    signal.throwIfAborted();
    this.#followers.set(key, (this.#followers.get(key) ?? 0) + 1);
    signal.addEventListener("abort", () => {
      const left = (this.#followers.get(key) ?? 0) - 1;
      if (left > 0) return this.#followers.set(key, left);
      this.#followers.delete(key);
      this.tell(`${topic}.unwatch`, fields);
    });
    await watch();
    this.on(topic, show, signal);
    for (const event of ["open", "identity"]) this.on(event, () => watch().catch(failed), signal);
  }

  /** Sends a request that a new connection would not need. @param {keyof Requests} type @param {object} [fields] */
  tell(type, fields) {
    if (this.online) this.#send(type, fields).catch(() => {});
  }

  /** @param {{player: Player | null, token: string | null}} welcome The reply to `hello`. */
  adopt({ player, token }) {
    this.player = player;
    this.token = token;
    keepToken(token);
    onDevice.set("player", player && { player, token });
    this.#refusedToken = this.refusal = null;
    this.emit("state");
  }

  /** @template {keyof Requests} T @param {T} type @param {object} [fields] @returns {Promise<Replies[T]>} */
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
    const recovered = recoverToken().then(
      () => true,
      () => false,
    );
    this.#expectFrame();
    socket.onopen = async () => {
      this.#failedHandshakes = 0;
      const known = await recovered;
      if (socket !== this.#socket) return;
      if (!known) return this.#fail();
      this.#greet().catch(() => socket === this.#socket && this.#fail());
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#fail();
  }

  /** Firefox delays a socket whose address has failed by up to a minute, so none is tried while the server is away. */
  async #redial() {
    clearTimeout(this.#retryTimer);
    this.#healthCheck.abort();
    const check = (this.#healthCheck = new AbortController());
    const signal = AbortSignal.timeout(this.#patience());
    const response = await fetch(href("/healthz"), { cache: "no-store", signal }).catch(() => null);
    if (check.signal.aborted) return;
    // A proxy may keep /healthz from the public with a 403 or 404, which says nothing about the server.
    // A page in its place is from a network that wants a login first.
    const portal = response?.ok && response.headers.get("Content-Type")?.includes("html");
    const up = response !== null && response.status < 500 && !portal;
    this.#failedHandshakes = up ? this.#failedHandshakes + 1 : 0;
    if (up) this.#connect();
    else this.#fail();
  }

  #signInAgain() {
    this.#send("hello", { token: this.#refusedToken }).then(
      () => this.reconnect(),
      // The banned player has been deleted.
      (error) => refusedWith(error, "unauthorized") && this.reconnect(),
    );
  }

  async #greet() {
    const token = onDevice.get("token");
    const who = () => this.player?.id ?? this.refusal?.code;
    /** @type {Player | null} */
    let signedOut = null;
    const answer = await (token ? this.#send("hello", { token }) : this.#send("ping")).catch((error) => {
      if (!refusedWith(error, "unauthorized", "forbidden", "bad_request")) throw error;
      return /** @type {ServerError} */ (error);
    });
    const before = who();
    if (answer instanceof ServerError) {
      if (answer.code !== "forbidden") signedOut = lastPlayer(token);
      if (signedOut) onDevice.set("player", null);
      this.player = this.token = null;
      // Once, not at every reconnection.
      if (token !== this.#refusedToken) this.emit("refused", answer);
      this.refusal = answer;
      this.#refusedToken = token;
    } else
      this.adopt(
        "token" in answer ? /** @type {Replies["hello"]} */ (answer) : { player: null, token: null },
      );
    this.online = true;
    this.problem = null;
    this.#failures = 0;
    for (const resolve of this.#awaitingOpen.splice(0)) resolve();
    this.emit("state");
    this.emit(this.#greeted && before !== who() ? "identity" : "open");
    this.#greeted = true;
    if (signedOut) this.emit("signed-out", signedOut);
  }

  /** @param {any} message */
  #receive(message) {
    this.#heardAt = Date.now();
    clearTimeout(this.#silenceTimer);
    this.#silenceTimer = 0;
    if (message.now) this.#clockOffset = message.now - Date.now();
    if (message.type !== "ok" && message.type !== "error") return this.emit(message.type, message);
    const request = this.#unanswered.get(message.id);
    this.#unanswered.delete(message.id);
    // The server pushes no state that it has sent in a reply, so all who follow a race must hear of those too.
    if (message.race?.entrants) this.emit("race", message);
    if (message.type === "ok") request?.resolve(message);
    else request?.reject(new ServerError(message));
  }

  #probe() {
    if (!this.#socket) return this.#redial();
    if (this.#silenceTimer) return;
    this.#expectFrame();
    this.tell("ping");
  }

  /** Longer after failures, in case the network is only slow. */
  #patience() {
    return SILENCE_MS * Math.min(3, 1 + this.#failures);
  }

  #expectFrame() {
    this.#silenceTimer = setTimeout(() => this.#fail(), this.#patience());
  }

  #fail() {
    this.#drop();
    this.problem = this.#failedHandshakes >= FAILED_HANDSHAKES_TO_REPORT ? "blocked" : "unreachable";
    this.emit("state");
    // Jitter, so that a restarted server is not met by everyone at once.
    const wait = Math.min(3000, 250 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#retryTimer = setTimeout(() => this.#redial(), wait);
  }

  #drop() {
    this.#healthCheck.abort();
    clearTimeout(this.#silenceTimer);
    this.#silenceTimer = 0;
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    if (this.online) this.#droppedAt = Date.now();
    this.online = false;
    for (const { reject } of this.#unanswered.values()) reject(unreachable());
    this.#unanswered.clear();
  }
}

export const connection = new Connection();
