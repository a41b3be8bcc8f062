/** @import {Visit} from "../types.js" */
import { newKey } from "../net/connection.js";
import { asPlayer } from "../net/identity.js";
import { favouriteVariant } from "../ui/deals.js";
import { fill, h } from "../ui/dom.js";
import { navigate } from "../ui/router.js";

/** Starts the deal in the address, and goes on to its game. @param {Visit} visit */
export async function show({ root, path, signal }) {
  const [, variant = (await favouriteVariant()).id, deal] = path;
  const winnable = deal === "winnable";
  fill(root, h("p", "waiting", winnable ? "Finding a deal that can be won…" : "Dealing…"));
  // Kept with the history entry, so that a reload does not deal a second game.
  const key = history.state?.key ?? newKey();
  history.replaceState({ key }, "");
  const { view } = await asPlayer("new", { variant, key, ...(winnable ? { winnable } : { deal }) }, signal);
  navigate(`/game/${view.id}`, { replace: true });
}
