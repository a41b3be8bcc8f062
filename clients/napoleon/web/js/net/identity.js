/** @import {Player} from "../types.js" */
import { ask } from "../ui/dialog.js";
import { field, h } from "../ui/dom.js";
import { onDevice } from "../ui/storage.js";
import { connection, openSocket } from "./connection.js";
import { ServerError, unreachable } from "./errors.js";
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

async function enrol() {
  const refusedToken = onDevice.get("token");
  /** @param {string} [invite] */
  const hello = async (invite) => {
    const stored = onDevice.get("token");
    const welcome = await connection.insist(
      "hello",
      stored === refusedToken ? { invite } : { token: stored },
    );
    connection.adopt(welcome);
    onDevice.set("token", welcome.token);
  };
  if ((await get("info")).invite_required) {
    const code = h("input", { required: true, autocomplete: "off", autocapitalize: "off" });
    const content = [
      h("p", "", "New players need a code from this server's host."),
      field("Invite code", code),
    ];
    return ask("By invitation", content, "Join", () => hello(code.value.trim()));
  }
  // Two tabs that start together must become one player. Plain HTTP has no locks.
  await (navigator.locks ? navigator.locks.request("napoleon.enrol", () => hello()) : hello());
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
