import { byId, h } from "./dom.js";
import { sentence } from "./format.js";

let timer = 0;

/** Shows a passing message, which screen readers also read. @param {string} text @param {"bad" | ""} [tone] */
export function toast(text, tone = "") {
  byId("toast").replaceChildren(h("p", tone, sentence(text)));
  clearTimeout(timer);
  timer = setTimeout(clearToast, 3500 + 50 * text.length);
}

export const clearToast = () => byId("toast").replaceChildren();

/** Says something to screen readers only. @param {string} text */
export function announce(text) {
  const log = byId("announcer");
  log.append(h("p", "", text));
  if (log.children.length > 8) log.firstChild?.remove();
}

/** The reader left the page or dismissed a question, which needs no message. @param {any} error */
export const isCancellation = (error) => error?.name === "AbortError";

/** @param {any} error */
export function complain(error) {
  if (!isCancellation(error)) toast(error.message, "bad");
}

/** An action that runs once at a time and shows its failure. @param {() => Promise<unknown>} action */
export function guarded(action) {
  let busy = false;
  return async () => {
    if (busy) return;
    busy = true;
    await action().catch(complain);
    busy = false;
  };
}
