import { byId, h } from "./dom.js";
import { sentence } from "./format.js";

const READING_MS = 5000;

let timer = 0;
let lasting = false;

/** Shows a passing message, which screen readers also read. @param {string} text @param {"bad" | ""} [tone] */
export function toast(text, tone = "") {
  byId("toast").replaceChildren(h("p", tone, sentence(text)));
  clearTimeout(timer);
  lasting = false;
  timer = setTimeout(() => byId("toast").replaceChildren(), 3500 + 50 * text.length);
}

/** An error message that stays through the next move or change of page. @param {string} text */
export function warn(text) {
  toast(text, "bad");
  lasting = true;
}

export function clearToast() {
  if (!lasting) byId("toast").replaceChildren();
}

/** Says something to screen readers only. @param {string} text */
export function announce(text) {
  const log = byId("announcer");
  const line = log.appendChild(h("p", "", text));
  // Earlier lines stay a while: one action can add dozens, and a screen reader needs time to read them all.
  setTimeout(() => {
    while (line.previousSibling) line.previousSibling.remove();
  }, READING_MS);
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
