// The server keeps a copy of the token in a cookie, since Safari erases the storage of a site left unvisited.

import { embedded, href } from "../lib/address.js";
import { onDevice } from "../lib/storage.js";
import { unreachable } from "./errors.js";

const PATIENCE_MS = 15_000;

/** @type {string | null} */
let kept = null;

/** @param {string} query @param {Record<string, string>} [headers] */
async function call(query, headers) {
  const options = { method: "POST", headers, keepalive: true, signal: AbortSignal.timeout(PATIENCE_MS) };
  const response = await fetch(href(`/v1/me/cookie${query}`), options).catch(() => null);
  if (!response || response.status > 501 || response.status === 429) throw unreachable();
  return response.ok ? response.json() : {};
}

/** Puts back a token that has been erased. Rejects if the server cannot say, so that nobody starts afresh by mistake. */
export async function recoverToken() {
  if (embedded || onDevice.get("token")) return;
  const { token } = await call("");
  if (token && !onDevice.get("token")) onDevice.set("token", token);
}

/** @param {string | null} token One that the server has accepted. */
export function keepToken(token) {
  if (embedded || !token || token === kept) return;
  kept = token;
  call("", { Authorization: `Bearer ${token}` }).catch(() => (kept = null));
}

export function clearCookie() {
  kept = null;
  return call("?clear=true");
}
