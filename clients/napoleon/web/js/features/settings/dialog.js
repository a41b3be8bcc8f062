import { ornament } from "../../board/cards.js";
import { openDialog } from "../../lib/dialog.js";
import { h } from "../../lib/dom.js";
import { capital } from "../../lib/format.js";
import { field, html, option, select } from "../../lib/html.js";
import { complain } from "../../lib/messages.js";
import { changeSettings, settings } from "../../lib/settings.js";
import { canVibrate } from "../../lib/sound.js";
import { loadStyle } from "../../lib/style.js";
import { HIDDEN } from "../../rules/cards.js";
import { showUnlistedSwitch } from "./unlisted.js";

/** @param {Exclude<keyof ReturnType<typeof settings>, "theme" | "felt" | "back">} name @param {string} label @param {string} detail */
function toggle(name, label, detail) {
  const changed = (/** @type {any} */ event) => changeSettings({ [name]: event.target.checked });
  return option(
    label,
    html`<input type="checkbox" ?checked=${settings()[name]} @change=${changed} />`,
    detail,
  );
}

/** @param {"felt" | "back"} name @param {string} label @param {string[]} choices As looks.css names them. */
function samples(name, label, choices) {
  const sample = (/** @type {string} */ choice) =>
    html`<label>
      ${h("span", { class: "sample", [`data-${name}`]: choice }, name === "back" && ornament(HIDDEN))}
      <input
        type="radio"
        name=${name}
        ?checked=${settings()[name] === choice}
        @change=${() => changeSettings({ [name]: choice })}
      />
      ${capital(choice)}
    </label>`;
  return html`<fieldset class="samples">
    <legend>${label}</legend>
    ${choices.map(sample)}
  </fieldset>`;
}

export async function openSettings() {
  await loadStyle("settings");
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
    samples("felt", "Felt", ["green", "navy", "claret", "slate"]),
    samples("back", "Card backs", ["laurel", "lattice", "compass"]),
    toggle("fourColours", "Four-colour cards", "Green clubs and blue diamonds."),
    toggle("oneTap", "One-tap play", "A tap plays a card to its best place. Drag to choose another."),
    toggle(
      "autoCollect",
      "Collect automatically",
      "After each move, play home the cards that are safe to play.",
    ),
    toggle("animate", "Animate moves", "Always off if your device asks for reduced motion."),
    toggle("sound", "Sounds", "For your cards, a win and the start of a race."),
    canVibrate() && toggle("vibration", "Vibration", "At the same moments, on a device that can."),
    toggle("shortcuts", "Letter shortcuts", "U to undo, H for a hint, and so on."),
    toggle("reactions", "Show reactions", "What spectators send to a game that you play or watch."),
    unlisted,
  );
}
