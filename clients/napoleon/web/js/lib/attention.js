// Calls a reader who may be looking elsewhere: by a sound, the tab's title and a notification.

import { within } from "./emitter.js";
import { flagTitle } from "./router.js";
import { playCue } from "./sound.js";
import { onDevice } from "./storage.js";

/** There are no notifications over plain HTTP, or in a phone's Safari. */
const permission = () => window.Notification?.permission;

export const mayAskToNotify = () => permission() === "default";

/**
 * @param {string} text @param {string} tag Names the occasion, so that several tabs make one sound and one notification.
 * @param {() => void} open What a click on the notification does. @param {AbortSignal} signal Ends the call.
 */
export function callReader(text, tag, open, signal) {
  if (onDevice.get("sounded") !== tag && playCue("start")) onDevice.set("sounded", tag);
  if (!document.hidden && document.hasFocus()) return;
  const call = within(signal);
  addEventListener("focus", () => call.abort(), { signal: call.signal });
  flagTitle(text, call.signal);
  if (permission() !== "granted") return;
  try {
    const notification = new Notification(text, { tag });
    notification.onclick = () => (focus(), open());
    call.signal.addEventListener("abort", () => notification.close());
  } catch {
    // Android allows notifications only from a service worker.
  }
}
