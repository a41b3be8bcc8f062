/** @import {Visit} from "../types.js" */
import { favouriteVariant } from "../features/deals/deals.js";
import { h } from "../lib/dom.js";
import { navigate, remember } from "../lib/router.js";
import { connection, newKey } from "../net/connection.js";
import { getVariants } from "../net/http.js";
import { asPlayer } from "../net/identity.js";
// Imported here so that the table loads while the cards are being dealt.
import "./game.js";

/** Starts the deal in the address, and goes on to its game. @param {Visit} visit */
export async function show({ root, path, signal }) {
  // A number pasted as PySolFC shows it, "#ms12196", arrives as the fragment, with any stray punctuation.
  const fragment = decodeURIComponent(location.hash).replace(/[\p{P}\p{S}\s]+$/u, "");
  const [, variant = (await favouriteVariant()).id, deal = fragment || undefined] = path;
  const winnable = deal === "winnable";
  root.replaceChildren(h("p", "waiting", winnable ? "Finding a deal that can be won…" : "Dealing…"));
  // Kept with the history entry, so that a reload does not deal a second game.
  const key = history.state?.key ?? newKey();
  remember({ key });
  const dealing = asPlayer("new", { variant, key, ...(winnable ? { winnable } : { deal }) }, signal);
  const dealt = await Promise.race([dealing, connection.untilAway(signal)]);
  const id = dealt?.view.id ?? (await dealOffline(root, variant, winnable ? undefined : deal));
  signal.throwIfAborted();
  navigate(`/game/${id ?? (await dealing).view.id}`, { replace: true });
}

/** Gives the game's id, or else says why it must wait. @param {HTMLElement} root @param {string} variant @param {string} [deal] */
async function dealOffline(root, variant, deal) {
  const lack = deal
    ? "This device does not have that deal."
    : "This device has no fresh deal of this game. Others in the lobby may still have some.";
  const [variants, { beginOffline }] = await Promise.all([
    getVariants(),
    import("../features/offline/deals.js"),
  ]);
  const id = variant in variants ? await beginOffline(variants[variant], deal) : undefined;
  if (!id)
    root.replaceChildren(h("p", "waiting", `${lack} The cards will be dealt when you are back online.`));
  return id;
}
