/** @import {Requests} from "../protocol.js" */
/** @import {Fields} from "../types.js" */
import { ask } from "../lib/dialog.js";
import { commit } from "../lib/emitter.js";
import { sentence } from "../lib/format.js";
import { field, html } from "../lib/html.js";
import { warn } from "../lib/messages.js";
import { onDevice } from "../lib/storage.js";
import { connection, newKey } from "./connection.js";
import { refusedWith } from "./errors.js";

/** @param {{id: string}} player */
export const isMe = (player) => player.id === connection.player?.id;

/** @type {Promise<void> | null} */
let enrolling = null;

/** Requests to try out before making a guest. `new` is left to its form, so that a link deals without delay. */
const CHECKABLE = ["rename", "club.new", "club.join", "race.new", "race.join", "table.join"];

/**
 * Rejects if the server would refuse a request for what it holds. It changes nothing, and needs no player.
 * @template {keyof Requests} T @param {T} type @param {Fields<T>} fields
 */
export const check = (type, fields) =>
  connection.insist("check", { request: /** @type {any} */ ({ ...fields, type, id: 0 }) });

/**
 * Why the server would refuse this viewer a request, or null. So a page offers no button that cannot work.
 * @template {keyof Requests} T @param {T} type @param {Fields<T>} fields
 */
export const refusalOf = (type, fields) =>
  check(type, fields).then(
    () => null,
    (error) => (refusedWith(error, "forbidden", "unauthorized", "limit") ? sentence(error.message) : null),
  );

/** @param {{token?: string, invite?: string, key?: string}} fields @param {AbortSignal} [signal] */
async function hello(fields, signal) {
  const welcome = await commit(signal, () => connection.insist("hello", fields));
  connection.adopt(welcome);
  onDevice.set("invite", null);
  onDevice.set("joining", null);
  if (!onDevice.set("token", welcome.token))
    warn("this browser keeps no data, so a reload may forget you. Copy the device link from your profile");
}

/** @param {AbortSignal} [signal] */
async function enrol(signal) {
  const old = onDevice.get("token");
  if (old) {
    try {
      return await hello({ token: old });
    } catch (error) {
      // A ban may be lifted, so its token is kept.
      if (!refusedWith(error, "unauthorized", "bad_request")) throw error;
    }
    const text =
      "The server does not know this device's player. If you have a newer device link, open it instead.";
    await ask("Start as a new player?", html`<p>${text}</p>`, "Start afresh", () => {});
  }
  /** Another tab may have become a player meanwhile. @param {string | undefined} invite @param {AbortSignal} [signal] */
  const join = (invite, signal) => {
    const token = onDevice.get("token");
    if (token !== old) return hello({ token }, signal);
    // Kept until the reply comes, so that a reload does not make a second guest or find the invite spent.
    const key = onDevice.get("joining") ?? newKey() + newKey();
    onDevice.set("joining", key);
    return hello({ invite, key }, signal);
  };
  const linked = onDevice.get("invite") ?? "";
  // A chat program may have made the sentence's last mark a part of the link.
  for (const code of new Set([linked, linked.replace(/\p{P}+$/u, "")])) {
    try {
      return await oneTabAtATime(() => join(code || undefined, signal));
    } catch (error) {
      if (!refusedWith(error, "unauthorized", "bad_request")) throw error;
    }
  }
  const content = html`
    <p>
      ${linked ? "The code in your link does not work. " : ""}New players need a code from this server's host.
    </p>
    ${field("Invite code", html`<input name="code" required autocomplete="off" autocapitalize="off" />`)}
  `;
  return ask("By invitation", content, "Join", (asking, { code }) => join(code.trim(), asking));
}

/** So that two tabs that start together become one player. @param {() => Promise<void>} action */
async function oneTabAtATime(action) {
  // There are no locks over plain HTTP, nor where the site may keep no data.
  if (!navigator.locks) return action();
  await navigator.locks.request("napoleon.enrol", action).catch((error) => {
    if (error.name !== "SecurityError") throw error;
    return action();
  });
}

/**
 * Sends a request that needs a player. A visitor becomes a guest only now, and not for a request that would be refused.
 * @template {keyof Requests} T @param {T} type @param {Fields<T>} fields @param {AbortSignal} [signal]
 */
export async function asPlayer(type, fields, signal) {
  await connection.ready();
  if (!connection.player && CHECKABLE.includes(type)) await check(type, fields);
  signal?.throwIfAborted();
  if (!connection.player) await (enrolling ??= enrol(signal).finally(() => (enrolling = null)));
  return connection.insist(type, fields, signal);
}
