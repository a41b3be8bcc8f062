/** @import {Player} from "../types.js" */
import { ask } from "../ui/dialog.js";
import { field, h } from "../ui/dom.js";
import { warn } from "../ui/messages.js";
import { onDevice } from "../ui/storage.js";
import { connection, openSocket } from "./connection.js";
import { refusedWith, ServerError, unreachable } from "./errors.js";
import { get } from "./http.js";

/** @param {{id: string}} player */
export const isMe = (player) => player.id === connection.player?.id;

/** @type {Promise<void> | null} */
let enrolling = null;

/** Makes a guest player on first need, so that watching leaves no trace. */
export async function ensurePlayer() {
  await connection.ready();
  if (connection.player) return;
  await (enrolling ??= enrol().finally(() => (enrolling = null)));
}

/** @param {{token?: string, invite?: string}} fields */
async function hello(fields) {
  const welcome = await connection.insist("hello", fields);
  connection.adopt(welcome);
  if (!onDevice.set("token", welcome.token))
    warn("this browser keeps no data, so a reload will forget you. Copy the device link from your profile");
}

async function enrol() {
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
    await ask("Start as a new player?", [h("p", "", text)], "Start afresh", () => {});
  }
  /** Another tab may have become a player meanwhile. @param {string} [invite] */
  const join = (invite) => {
    const token = onDevice.get("token");
    return hello(token === old ? { invite } : { token });
  };
  if ((await get("info")).invite_required) {
    const code = h("input", { required: true, autocomplete: "off", autocapitalize: "off" });
    const content = [
      h("p", "", "New players need a code from this server's host."),
      field("Invite code", code),
    ];
    return ask("By invitation", content, "Join", () => join(code.value.trim()));
  }
  await oneTabAtATime(() => join());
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

/** Sends a request that needs a player. @param {string} type @param {object} fields @param {AbortSignal} [signal] */
export async function asPlayer(type, fields, signal) {
  await ensurePlayer();
  return connection.insist(type, fields, signal);
}

/** Whose token this is, asked on a socket of its own. @param {string} token @returns {Promise<Player>} */
export function ownerOf(token) {
  return new Promise((resolve, reject) => {
    const socket = openSocket();
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", id: 1, token }));
    socket.onclose = () => reject(unreachable());
    socket.onmessage = ({ data }) => {
      const reply = JSON.parse(data);
      if (reply.type === "ok") resolve(reply.player);
      else reject(new ServerError(reply));
      socket.close();
    };
  });
}
