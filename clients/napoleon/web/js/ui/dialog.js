/** @import {Child} from "./dom.js" */
import { fullUrl } from "../net/address.js";
import { button, h } from "./dom.js";
import { sentence } from "./format.js";
import { render } from "./html.js";
import { isCancellation, toast } from "./messages.js";

/** Opens a modal dialog, which is removed once closed. @param {string} title @param {unknown[]} content Templates or nodes. */
export function openDialog(title, ...content) {
  const close = button("Close", () => dialog.close(), { icon: "close", class: "icon-only" });
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() }, h("h2", "", title));
  render([content.filter(Boolean), close], dialog);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * A form that keeps what was typed, and says why, when `submit` fails.
 * @param {Child[]} content @param {string} verb @param {() => unknown} submit @param {Child} [otherButtons]
 */
export function form(content, verb, submit, otherButtons) {
  const problem = h("p", { class: "problem", role: "alert" });
  let busy = false;
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    problem.textContent = "";
    try {
      await submit();
    } catch (/** @type {any} */ error) {
      if (!isCancellation(error)) problem.textContent = sentence(error.message);
    }
    busy = false;
  };
  return h(
    "form",
    { onsubmit },
    ...content,
    problem,
    h("div", "actions", otherButtons, h("button", "primary", verb)),
  );
}

/**
 * Asks until `submit` succeeds. Dismissing the dialog aborts `submit`'s signal, and rejects likewise.
 * @template T
 * @param {string} title @param {Child[]} content @param {string} verb
 * @param {(signal: AbortSignal) => T | Promise<T>} submit
 * @returns {Promise<T>}
 */
export function ask(title, content, verb, submit) {
  return new Promise((resolve, reject) => {
    const asking = new AbortController();
    const accept = async () => {
      resolve(await submit(asking.signal));
      dialog.close();
    };
    const dialog = openDialog(
      title,
      form(
        content,
        verb,
        accept,
        button("Cancel", () => dialog.close()),
      ),
    );
    dialog.addEventListener("close", () => {
      asking.abort();
      reject(asking.signal.reason);
    });
  });
}

/** @param {string} text @param {string} what Such as "link". */
export async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    toast(`${what} copied`);
  } catch {
    // A page served over plain HTTP has no clipboard.
    const box = h("textarea", { readonly: true, rows: 4, "aria-label": what }, text);
    openDialog(`Copy the ${what}`, box);
    box.select();
  }
}

/** @param {string} path */
export const copyLinkButton = (path) =>
  button("Copy link", () => copy(fullUrl(path), "link"), { icon: "link" });
