/** @import {Visit} from "../types.js" */
import { favouriteVariant } from "../features/deals/deals.js";
import { h } from "../lib/dom.js";
import { navigate, remember } from "../lib/router.js";
import { newKey } from "../net/connection.js";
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
  const { view } = await asPlayer("new", { variant, key, ...(winnable ? { winnable } : { deal }) }, signal);
  navigate(`/game/${view.id}`, { replace: true });
}
