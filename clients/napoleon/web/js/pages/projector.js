/** @import {Visit} from "../types.js" */
import { showDisplay } from "../features/tv/display.js";
import { setTitle } from "../lib/router.js";

/** @param {Visit} visit */
export async function show(visit) {
  setTitle("Projector");
  await showDisplay(visit);
  keepAwake(visit.signal);
}

/** Nobody touches a projector's computer, so its screen would go dark. @param {AbortSignal} signal */
function keepAwake(signal) {
  async function hold() {
    // There is no lock over plain HTTP, and one is refused in a hidden tab or on a low battery.
    const lock = await navigator.wakeLock?.request().catch(() => null);
    if (signal.aborted) lock?.release();
    signal.addEventListener("abort", () => lock?.release());
  }
  hold();
  document.addEventListener("visibilitychange", hold, { signal });
}
