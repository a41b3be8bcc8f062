/** @import {Body, Variant} from "../types.js" */
import { href } from "../lib/address.js";
import { kept } from "../lib/device.js";
import { connection } from "./connection.js";
import { persist, ServerError, unreachable } from "./errors.js";

/** @param {string} route @param {"json" | "blob"} form @param {RequestInit} [options] @returns {Promise<any>} */
async function fetchOnce(route, form, options) {
  const response = await fetch(href(`/v1/${route}`), options).catch(() => null);
  if (!response || response.status > 501) throw unreachable();
  // A body that is cut off is a TypeError. One that is whole but not JSON would be so again.
  if (response.ok)
    return response[form]().catch((error) =>
      Promise.reject(error instanceof TypeError ? unreachable() : error),
    );
  const fallback = { code: "internal", message: `the server answered ${response.status}` };
  throw new ServerError(await response.json().catch(() => fallback));
}

/**
 * Fetches a route under /v1 as the current player.
 * @param {string} route @param {"json" | "blob"} form @param {AbortSignal} [signal]
 * @param {ArrayBuffer} [body] What to upload. @returns {Promise<any>}
 */
export function fetchRoute(route, form, signal, body) {
  return persist(async () => {
    await connection.ready();
    const headers = new Headers(connection.token ? { Authorization: `Bearer ${connection.token}` } : {});
    return fetchOnce(route, form, { method: body ? "POST" : "GET", headers, body, signal });
  }, signal);
}

/** @template {string} R @param {R} route @param {AbortSignal} [signal] @returns {Promise<Body<R>>} */
export const get = (route, signal) => fetchRoute(route, "json", signal);

/** For a route that needs no player. It is fetched while the socket connects, but like `get` answers after that. @param {string} route */
async function getEarly(route) {
  const early = fetchOnce(route, "json").catch(() => null);
  await connection.ready();
  return (await early) ?? get(route);
}

/** @type {Map<string, Promise<any>>} */
const fetched = new Map();

/**
 * For a route whose answer is the same for everyone. It is fetched once a page load, and the device keeps it for when
 * the server is away.
 * @template {string} R @param {R} route @returns {Promise<Body<R>>}
 */
export async function getKept(route) {
  const fresh = fetched.get(route) ?? getEarly(route);
  if (!fetched.has(route))
    fresh.then(
      (body) => kept.set(`route.${route}`, body),
      () => fetched.delete(route),
    );
  fetched.set(route, fresh);
  const waiting = new AbortController();
  const copy = connection.untilAway(waiting.signal).then(() => kept.get(`route.${route}`));
  return (await Promise.race([fresh, copy]).finally(() => waiting.abort())) ?? fresh;
}

/** @type {Promise<Record<string, Variant>> | undefined} */
let known;

/** The variants by id, in the server's order. */
export const getVariants = () =>
  (known ??= getKept("variants").then(
    ({ variants }) => Object.fromEntries(variants.map((variant) => [variant.id, variant])),
    (error) => {
      known = undefined;
      throw error;
    },
  ));

const MAX_PAGE = 500;

/**
 * The first `count` items of a list, in as many requests as that takes. An item that moves between two of them is kept once.
 * @template T
 * @param {string} route With any query but `limit` and `offset`.
 * @param {{field: string, key: (item: T) => string, count?: number}} list
 * @param {AbortSignal} signal
 * @returns {Promise<T[]>}
 */
export async function getList(route, { field, key, count = Infinity }, signal) {
  const items = new Map();
  for (let offset = 0; offset < count; offset += MAX_PAGE) {
    const query = `limit=${Math.min(MAX_PAGE, count - offset)}&offset=${offset}`;
    const page = (await fetchRoute(`${route}${route.includes("?") ? "&" : "?"}${query}`, "json", signal))[
      field
    ];
    for (const item of page) items.set(key(item), item);
    if (page.length < MAX_PAGE) break;
  }
  return [...items.values()];
}
