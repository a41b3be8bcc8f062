import { onDevice } from "./storage.js";

const DEFAULTS = {
  theme: "system",
  fourColours: false,
  autoCollect: false,
  animate: true,
  shortcuts: true,
  reactions: true,
  sound: true,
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
