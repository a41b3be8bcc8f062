// Becoming another player on this device. The one who was here stays on a list, to come back to.

/** @import {Replies, Requests} from "../../protocol.js" */
/** @import {Player} from "../../types.js" */
import { ask } from "../../lib/dialog.js";
import { commit } from "../../lib/emitter.js";
import { button, html, when } from "../../lib/html.js";
import { toast } from "../../lib/messages.js";
import { showPage } from "../../lib/router.js";
import { onDevice } from "../../lib/storage.js";
import { connection, openSocket } from "../../net/connection.js";
import { refusedWith, ServerError, unreachable } from "../../net/errors.js";
import { isMe } from "../../net/identity.js";
import { playerName } from "../lists/lists.js";
import { copyDeviceLink, noteSuggested } from "./link.js";

/** @typedef {{player: Player, token: string}} Account */
/** @typedef {<T extends keyof Requests>(type: T, fields?: object) => Promise<Replies[T]>} Send */

const CODE = /^(?:[0-9a-z]\p{Pd}*){8}$/iu;

/** @returns {Account[]} */
export const formerPlayers = () =>
  (onDevice.get("former") ?? []).filter((/** @type {Account} */ { player }) => !isMe(player));

/** @param {{id: string}} player */
export function dropFormerPlayer({ id }) {
  const others = formerPlayers().filter(({ player }) => player.id !== id);
  onDevice.set("former", others.length ? others : null);
}

/** Becomes the player of a pairing code, a link or a token, after asking. @param {string} text @param {AbortSignal} signal */
export async function switchTo(text, signal) {
  // Unlike `decodeURIComponent`, this lets a stray percent sign pass.
  const pasted = new URLSearchParams(`=${text.replace(/^.*#(token|pair)=/s, "")}`).get("") ?? "";
  const secret = pasted
    .normalize("NFKC")
    .replace(/[\s"'<>]/g, "")
    .replace(/[^\w-]+$/, "");
  if (CODE.test(secret)) {
    // A code is spent by its use, so whose it is cannot be asked first.
    const join = (/** @type {AbortSignal} */ asking) =>
      onOwnSocket((send) => commit(asking, () => send("hello", { pair: secret })));
    return become(await askToSwitch("the player who made that code", join));
  }
  if (!secret.includes("."))
    throw new ServerError({
      code: "bad_request",
      message: "that is not a device link, nor a code of eight letters and digits",
    });
  const { player } = await onOwnSocket((send) => send("hello", { token: secret }));
  signal.throwIfAborted();
  if (isMe(player)) return toast("you are that player already");
  const account = await askToSwitch(html`<strong>${playerName(player)}</strong>`, (asking) =>
    ownToken(secret, asking),
  );
  noteSuggested(player);
  become(account);
}

/** @param {Account} account */
export async function switchBack({ player, token }) {
  const account = await onOwnSocket((send) => send("hello", { token })).catch(async (error) => {
    if (refusedWith(error, "unauthorized")) {
      dropFormerPlayer(player);
      await showPage();
      connection.emit("signed-out", player);
    }
    throw error;
  });
  // The cookie keeps only one player, so this too puts the present one at risk.
  become(await askToSwitch(html`<strong>${playerName(account.player)}</strong>`, async () => account));
}

/** @param {unknown} who @param {(signal: AbortSignal) => Promise<Account>} signIn */
function askToSwitch(who, signIn) {
  const { player, refusal } = connection;
  const content = html`<p>This device will play as ${who}.</p>
    ${when(refusal?.code === "forbidden", () => html`<p class="quiet">It will forget the banned player.</p>`)}
    ${
      player &&
      html`<p class="quiet">
          You can switch back to ${playerName(player)} from your profile, until this browser erases its data.
          To be safe, keep that player's device link.
        </p>
        <div>${button("Copy their device link", copyDeviceLink, { icon: "link" })}</div>`
    }`;
  return ask("Switch player?", content, "Switch", signIn);
}

/** A token for this device alone, so that it is listed and can be signed out. @param {string} token @param {AbortSignal} signal */
const ownToken = (token, signal) =>
  onOwnSocket(async (send) => {
    const shared = await send("hello", { token });
    try {
      return await commit(signal, async () => send("hello", { pair: (await send("pair.new")).code }));
    } catch (error) {
      if (refusedWith(error, "limit", "rate_limited")) return shared;
      throw error;
    }
  });

/** @param {Account} account */
function become({ player, token }) {
  const former = formerPlayers();
  if (connection.player && connection.token)
    former.unshift({ player: connection.player, token: connection.token });
  const others = former.filter((account) => account.player.id !== player.id);
  onDevice.set("former", others);
  onDevice.set("token", token);
  connection.reconnect();
  showPage();
}

/** Leaves the page's own socket as the player that it is. @template T @param {(send: Send) => Promise<T>} talk */
async function onOwnSocket(talk) {
  const socket = openSocket();
  /** @type {Promise<never>} */
  const closed = new Promise((_, reject) => (socket.onclose = () => reject(unreachable())));
  /** @param {string} type @returns {Promise<any>} */
  const next = (type) =>
    Promise.race([closed, new Promise((resolve) => socket.addEventListener(type, resolve, { once: true }))]);
  try {
    await next("open");
    return await talk(async (type, fields) => {
      socket.send(JSON.stringify({ ...fields, type, id: 1 }));
      const reply = JSON.parse((await next("message")).data);
      if (reply.type !== "ok") throw new ServerError(reply);
      return reply;
    });
  } finally {
    socket.close();
  }
}
