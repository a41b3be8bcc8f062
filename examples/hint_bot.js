// Wins a game by following hints, and plays on when its socket drops.
//
//     node examples/hint_bot.js [VARIANT [DEAL]]
//
// It needs no package. Node 20 needs --experimental-websocket before the file's name.
// NAPOLEON_SERVER names the server. With NAPOLEON_TOKEN set, the bot is the same player every time.

/** @import { Errors, Replies, Requests } from "../clients/napoleon/web/js/protocol.js" */

import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

const server = (process.env.NAPOLEON_SERVER ?? "http://127.0.0.1:8080").replace(/\/$/, "");
const SILENCE_MS = 30_000;
const TRIES = 12;

let token = process.env.NAPOLEON_TOKEN;
/** @type {WebSocket | undefined} */
let socket;
let lastId = 0;

/**
 * The next event of this type that `wanted` accepts. It fails if the socket closes or stays silent.
 * @param {WebSocket} from
 * @param {"open" | "message"} type
 * @param {(event: any) => boolean} wanted
 * @returns {Promise<any>}
 */
function next(from, type, wanted = () => true) {
  const done = new AbortController();
  const options = { signal: done.signal };
  return new Promise((resolve, reject) => {
    if (from.readyState > WebSocket.OPEN) reject(new Error("the socket has closed"));
    from.addEventListener(type, (event) => wanted(event) && resolve(event), options);
    for (const end of ["close", "error"]) from.addEventListener(end, reject, options);
    sleep(SILENCE_MS, undefined, options).then(reject, () => {});
  }).finally(() => done.abort());
}

/**
 * @template {keyof Requests} T
 * @param {WebSocket} to
 * @param {T} type
 * @param {Omit<Requests[T], "type" | "id">} fields
 * @returns {Promise<Replies[T] | Errors["socket"]>}
 */
async function send(to, type, fields) {
  const id = ++lastId;
  to.send(JSON.stringify({ type, id, ...fields }));
  return JSON.parse((await next(to, "message", (event) => JSON.parse(event.data).id === id)).data);
}

/** Opens a socket and signs in. Gives the refusal, if there is one. */
async function connect() {
  socket = new WebSocket(`${server.replace(/^http/, "ws")}/v1/ws`);
  await next(socket, "open");
  const reply = await send(socket, "hello", { token, bot: true, invite: process.env.NAPOLEON_INVITE });
  if (reply.type === "error") return reply;
  token = reply.token;
}

/**
 * Sends a request until it is answered. Its key stays the same, so it takes effect once.
 * @template {"new" | "hint" | "move"} T
 * @param {T} type
 * @param {Omit<Requests[T], "type" | "id">} fields
 * @returns {Promise<Replies[T]>}
 */
async function ask(type, fields) {
  const keyed = { ...fields, key: randomUUID() };
  for (let tries = 0; tries < TRIES; tries++) {
    let reply;
    try {
      reply = socket ? undefined : await connect();
      if (reply) disconnect();
      else if (socket) reply = await send(socket, type, keyed);
    } catch {
      console.error("No connection; trying again");
      disconnect();
    }
    if (reply?.type === "ok") return reply;
    if (reply && reply.code !== "unavailable" && reply.code !== "rate_limited")
      throw new Error(reply.message);
    await sleep(1000 * (reply?.retry_after ?? Math.min(0.05 * 2 ** tries, 5)));
  }
  throw new Error(`${server} does not answer`);
}

function disconnect() {
  socket?.close();
  socket = undefined;
}

/**
 * @param {string} variant
 * @param {string} [deal]
 */
async function play(variant, deal) {
  const { view } = await ask("new", { variant, deal, winnable: !deal });
  const game = view.id;
  let { seq, status, moves } = view;
  while (status === "playing") {
    const hint = await ask("hint", { game, seq });
    if (!hint.move) throw new Error(`the solver's verdict is "${hint.verdict}"`);
    const update = await ask("move", { game, seq: hint.events[0].seq, move: hint.move });
    ({ seq, moves } = update.events[update.events.length - 1]);
    status = update.status;
  }
  console.log(`${view.player.name} ${status} in ${moves} moves: ${server}/game/${game}`);
}

try {
  if (!globalThis.WebSocket) throw new Error("this Node needs --experimental-websocket");
  await play(process.argv[2] ?? "der-kleine-napoleon", process.argv[3]);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
} finally {
  disconnect();
}
