import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { field, html, option, select } from "./html.js";
import { complain } from "./messages.js";
import { onDevice } from "./storage.js";

const DEFAULTS = {
  theme: "system",
  fourColours: false,
  autoCollect: false,
  animate: true,
  shortcuts: true,
  reactions: true,
};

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
export function changeSettings(changes) {
  onDevice.set("settings", { ...settings(), ...changes });
  applySettings();
}

/** @param {Exclude<keyof typeof DEFAULTS, "theme">} name @param {string} label @param {string} detail */
function toggle(name, label, detail) {
  const changed = (/** @type {any} */ event) => changeSettings({ [name]: event.target.checked });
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
    (theme) => changeSettings({ theme }),
  );
  const unlisted = h("div");
  import("../tv/unlisted.js").then(({ showUnlistedSwitch }) => showUnlistedSwitch(unlisted)).catch(complain);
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
    toggle("reactions", "Show reactions", "What spectators send to a game that you play or watch."),
    unlisted,
  );
}
