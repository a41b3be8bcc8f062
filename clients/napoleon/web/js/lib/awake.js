/** A screen that is only watched would go dark. @param {AbortSignal} signal */
export function keepAwake(signal) {
  async function hold() {
    // There is no lock over plain HTTP, and one is refused in a hidden tab or on a low battery.
    const lock = await navigator.wakeLock?.request().catch(() => null);
    if (signal.aborted) lock?.release();
    signal.addEventListener("abort", () => lock?.release());
  }
  hold();
  document.addEventListener("visibilitychange", hold, { signal });
}
