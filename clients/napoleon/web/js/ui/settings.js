import { openDialog } from "./dialog.js";
import { field, html, option, select } from "./html.js";
import { onDevice } from "./storage.js";

const DEFAULTS = { theme: "system", fourColours: false, autoCollect: false, animate: true, shortcuts: true };

/** @returns {typeof DEFAULTS} */
export const settings = () => ({ ...DEFAULTS, ...onDevice.get("settings") });

export const wantsMotion = () =>
  settings().animate && !matchMedia("(prefers-reduced-motion: reduce)").matches;

export function applySettings() {
  const { theme, fourColours, animate } = settings();
  const root = document.documentElement;
  root.dataset.theme = theme;
  root.classList.toggle("four-colours", fourColours);
  root.classList.toggle("still", !animate);
}

addEventListener("storage", applySettings);

/** @param {Partial<typeof DEFAULTS>} changes */
function change(changes) {
  onDevice.set("settings", { ...settings(), ...changes });
  applySettings();
}

/** @param {Exclude<keyof typeof DEFAULTS, "theme">} name @param {string} label @param {string} detail */
function toggle(name, label, detail) {
  const changed = (/** @type {any} */ event) => change({ [name]: event.target.checked });
  return option(
    label,
    html`<input type="checkbox" ?checked=${settings()[name]} @change=${changed} />`,
    detail,
  );
}

export function openSettings() {
  const theme = select(
    "theme",
    [
      ["system", "Same as this device"],
      ["light", "Light"],
      ["dark", "Dark"],
    ],
    settings().theme,
    (theme) => change({ theme }),
  );
  openDialog(
    "Settings",
    field("Theme", theme),
    toggle("fourColours", "Four-colour cards", "Green clubs and blue diamonds."),
    toggle(
      "autoCollect",
      "Collect automatically",
      "After each move, play home the cards that are safe to play.",
    ),
    toggle("animate", "Animate moves", "Always off if your device asks for reduced motion."),
    toggle("shortcuts", "Letter shortcuts", "U to undo, H for a hint, and so on."),
  );
}
