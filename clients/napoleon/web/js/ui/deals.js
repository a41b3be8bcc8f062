import { newKey } from "../net/connection.js";
import { getVariants } from "../net/http.js";
import { asPlayer } from "../net/identity.js";
import { ask } from "./dialog.js";
import { field, h, option, select } from "./dom.js";
import { navigate } from "./router.js";
import { onDevice } from "./storage.js";

/** @param {string} variant @param {string | null} [deal] A number or "winnable"; without it, any deal. */
export const dealPath = (variant, deal) => `/play/${variant}${deal ? `/${deal}` : ""}`;

/** The variant played last on this device, or else the first. */
export async function favouriteVariant() {
  const variants = await getVariants();
  return variants[onDevice.get("variant")] ?? Object.values(variants)[0];
}

/** @param {string} chosen */
export const variantSelect = async (chosen) =>
  select(
    Object.values(await getVariants()).map(({ id, name }) => [id, name]),
    chosen,
  );

/** @param {string} chosen */
export async function askForDeal(chosen) {
  const variant = await variantSelect(chosen);
  const deal = h("input", { required: true, autofocus: true, inputmode: "numeric", autocomplete: "off" });
  const note = h("p", "quiet", "A number deals the same cards for everyone, and the same as in PySolFC.");
  const { view } = await ask(
    "Deal by number",
    [field("Game", variant), field("Deal number", deal), note],
    "Deal",
    (signal) => asPlayer("new", { variant: variant.value, deal: deal.value, key: newKey() }, signal),
  );
  navigate(`/game/${view.id}`);
}

/** @param {string} chosen */
export async function askForRace(chosen) {
  const variant = await variantSelect(chosen);
  const limit = select(
    [3, 5, 10, 15, 30, 60].map((minutes) => [minutes * 60, `${minutes} minutes`]),
    900,
  );
  const deal = h("input", {
    inputmode: "numeric",
    autocomplete: "off",
    placeholder: "A secret, winnable deal",
  });
  const exhibition = h("input", { type: "checkbox" });
  const content = [
    field("Game", variant),
    field("Time limit", limit),
    field("Deal number (optional)", deal),
    option("Exhibition", exhibition, "Spectators see every board during the race."),
  ];
  const { race } = await ask("New race", content, "Create race", (signal) =>
    asPlayer(
      "race.new",
      {
        variant: variant.value,
        seconds: Number(limit.value),
        deal: deal.value.trim() || undefined,
        exhibition: exhibition.checked,
        key: newKey(),
      },
      signal,
    ),
  );
  navigate(`/race/${race.id}`);
}
