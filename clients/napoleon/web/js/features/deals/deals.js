import { ask } from "../../lib/dialog.js";
import { field, html, namedChoices, select } from "../../lib/html.js";
import { navigate } from "../../lib/router.js";
import { onDevice } from "../../lib/storage.js";
import { newKey } from "../../net/connection.js";
import { getVariants } from "../../net/http.js";
import { asPlayer, check } from "../../net/identity.js";

/** @param {string} variant @param {string | null} [deal] A number or "winnable"; without it, any deal. */
export const dealPath = (variant, deal) => `/play/${variant}${deal ? `/${encodeURIComponent(deal)}` : ""}`;

/** Begins a game afresh on the same deal, against the same ghost if it had one. @param {import("../../types.js").View} view */
export async function replayDeal({ variant, deal, ghost }) {
  if (!ghost) return navigate(dealPath(variant, deal));
  navigate(`/game/${(await asPlayer("new", { variant, ghost, key: newKey() })).view.id}`);
}

/** The variant played last on this device, or else the first. */
export async function favouriteVariant() {
  const variants = await getVariants();
  return variants[onDevice.get("variant")] ?? Object.values(variants)[0];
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
