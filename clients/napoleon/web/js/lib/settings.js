import { onDevice } from "./storage.js";

const DEFAULTS = {
  theme: "system",
  felt: "green",
  back: "laurel",
  fourColours: false,
  oneTap: false,
  autoCollect: false,
  animate: true,
  shortcuts: true,
  reactions: true,
  sound: true,
  vibration: true,
};

/** @returns {typeof DEFAULTS} */
export const settings = () => ({ ...DEFAULTS, ...onDevice.get("settings") });

export const wantsMotion = () =>
  settings().animate && !matchMedia("(prefers-reduced-motion: reduce)").matches;

export function applySettings() {
  const { theme, felt, back, fourColours, animate } = settings();
  const root = document.documentElement;
  Object.assign(root.dataset, { theme, felt, back });
  root.classList.toggle("four-colours", fourColours);
  root.classList.toggle("still", !animate);
}

addEventListener("storage", applySettings);

/** @param {Partial<typeof DEFAULTS>} changes */
export function changeSettings(changes) {
  onDevice.set("settings", { ...settings(), ...changes });
  applySettings();
}
