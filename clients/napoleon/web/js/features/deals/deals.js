import { standingMoves } from "../../game/frames.js";
import { ask } from "../../lib/dialog.js";
import { field, html, namedChoices, select } from "../../lib/html.js";
import { navigate } from "../../lib/router.js";
import { onDevice } from "../../lib/storage.js";
import { newKey } from "../../net/connection.js";
import { getVariants } from "../../net/http.js";
import { asPlayer, check } from "../../net/identity.js";

/** @param {string} variant @param {string | null} [deal] A number or "winnable"; without it, any deal. */
export const dealPath = (variant, deal) => `/play/${variant}${deal ? `/${encodeURIComponent(deal)}` : ""}`;

/** Begins a game afresh where it began, against the same ghost if it had one. @param {import("../../game/feed.js").Feed} feed */
export async function replayDeal({ view: { variant, deal, ghost, practice, offline }, frames }) {
  if (!ghost && (!practice || offline)) return navigate(dealPath(variant, deal));
  // The moves to a practised board are stored in the same step as the deal.
  const practised = frames.filter(({ event }) => event.at === frames[0].event.at).at(-1) ?? frames[0];
  const start = ghost ? { ghost } : { deal, moves: standingMoves(practised) };
  navigate(`/game/${(await asPlayer("new", { variant, ...start, key: newKey() })).view.id}`);
}

/** The variant played last on this device, or else the easiest of the short ones. */
export async function favouriteVariant() {
  const variants = await getVariants();
  const [easiest] = Object.values(variants).sort(
    (one, other) => one.decks - other.decks || one.guide.difficulty - other.guide.difficulty,
  );
  return variants[onDevice.get("variant")] ?? easiest;
}

/** A form's field named `variant`. @param {string} chosen @param {(variant: string) => unknown} [changed] */
export async function variantField(chosen, changed) {
  const variants = Object.values(await getVariants());
  return field("Game", select("variant", namedChoices(variants), chosen, changed));
}

/** @param {string} chosen */
export async function askForDeal(chosen) {
  const content = html`
    ${await variantField(chosen)}
    ${field("Deal number", html`<input name="deal" required autofocus inputmode="numeric" autocomplete="off" />`)}
    <p class="quiet">A number deals the same cards for everyone, and the same as in PySolFC.</p>
  `;
  const { view } = await ask("Deal by number", content, "Deal", async (signal, { variant, deal }) => {
    await check("new", { variant, deal });
    return asPlayer("new", { variant, deal, key: newKey() }, signal);
  });
  navigate(`/game/${view.id}`);
}
