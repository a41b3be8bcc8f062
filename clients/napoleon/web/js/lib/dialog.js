/** @import {Content} from "./html.js" */
import { fullUrl } from "./address.js";
import { h } from "./dom.js";
import { sentence } from "./format.js";
import { button, html, render } from "./html.js";
import { isCancellation, toast } from "./messages.js";

/** What a form's named controls hold. @typedef {Record<string, string>} Values */

/** Opens a modal dialog, which is removed once closed. @param {string} title @param {Content[]} content */
export function openDialog(title, ...content) {
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() });
  const close = button("Close", () => dialog.close(), { icon: "close", class: "icon-only" });
  render([html`<h2>${title}</h2>`, content.filter(Boolean), close], dialog);
  document.body.append(dialog);
  dialog.showModal();
  // The browser scrolls to the first control, which may come after a long text.
  if (dialog.scrollTop) {
    /** @type {HTMLElement} */ (dialog.lastElementChild).focus();
    dialog.scrollTop = 0;
  }
  return dialog;
}

/**
 * A form that keeps what was typed, and says why, when `submit` fails.
 * @param {Content} content @param {string} verb @param {(values: Values) => unknown} submit @param {Content} [otherButtons]
 */
export function form(content, verb, submit, otherButtons) {
  const submitted = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const element = /** @type {HTMLFormElement} */ (event.target);
    const problem = /** @type {Element} */ (element.querySelector(".problem"));
    if (element.dataset.busy) return;
    element.dataset.busy = "true";
    problem.textContent = "";
    try {
      await submit(/** @type {Values} */ (Object.fromEntries(new FormData(element))));
    } catch (/** @type {any} */ error) {
      if (!isCancellation(error)) problem.textContent = sentence(error.message);
    }
    delete element.dataset.busy;
  };
  return html`<form @submit=${submitted}>
    ${content}
    <p class="problem" role="alert"></p>
    <div class="actions">${otherButtons}<button class="primary">${verb}</button></div>
  </form>`;
}

/**
 * Asks until `submit` succeeds. Dismissing the dialog aborts `submit`'s signal, and rejects likewise.
 * @template T
 * @param {string} title @param {Content} content @param {string} verb
 * @param {(signal: AbortSignal, values: Values) => T | Promise<T>} submit
 * @returns {Promise<T>}
 */
export function ask(title, content, verb, submit) {
  return new Promise((resolve, reject) => {
    const asking = new AbortController();
    const accept = async (/** @type {Values} */ values) => {
      resolve(await submit(asking.signal, values));
      dialog.close();
    };
    const cancel = button("Cancel", () => dialog.close());
    const dialog = openDialog(title, form(content, verb, accept, cancel));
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

/** @param {string} path From the site's root. */
export const copyLinkButton = (path) =>
  button("Copy link", () => copy(fullUrl(path), "link"), { icon: "link" });
