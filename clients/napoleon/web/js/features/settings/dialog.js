import { openDialog } from "../../lib/dialog.js";
import { h } from "../../lib/dom.js";
import { field, html, option, select } from "../../lib/html.js";
import { complain } from "../../lib/messages.js";
import { changeSettings, settings } from "../../lib/settings.js";
import { showUnlistedSwitch } from "./unlisted.js";

/** @param {Exclude<keyof ReturnType<typeof settings>, "theme">} name @param {string} label @param {string} detail */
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
  showUnlistedSwitch(unlisted).catch(complain);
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
    toggle("sound", "Sounds", "A tone when a race of yours starts."),
    toggle("shortcuts", "Letter shortcuts", "U to undo, H for a hint, and so on."),
    toggle("reactions", "Show reactions", "What spectators send to a game that you play or watch."),
    unlisted,
  );
}
