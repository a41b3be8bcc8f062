/** @import {Content} from "./html.js" */
import { fullUrl } from "./address.js";
import { h } from "./dom.js";
import { sentence } from "./format.js";
import { button, html, render } from "./html.js";
import { complain, isCancellation, toast, warn } from "./messages.js";
import { router } from "./router.js";

const SLOW_MS = 300;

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
 * Runs a form's action. Closing its dialog or leaving its page stops the action if nothing has been sent yet.
 * Otherwise the action goes on, and the reader is told.
 * @template T @param {HTMLFormElement} element @param {(signal: AbortSignal) => T | Promise<T>} action
 */
async function cancellably(element, action) {
  const [attempt, running] = [new AbortController(), new AbortController()];
  const note = /** @type {Element} */ (element.querySelector(".sent"));
  let [commits, timer] = [0, 0];
  /** @param {number} count */
  function setCommits(count) {
    commits = count;
    element.toggleAttribute("data-sent", commits > 0);
    element.querySelector(".cancel")?.toggleAttribute("disabled", commits > 0);
    clearTimeout(timer);
    if (!commits) note.textContent = "";
    else
      timer = setTimeout(
        () => (note.textContent = "Sent, so it is too late to cancel. Waiting for the server…"),
        SLOW_MS,
      );
  }
  /** @param {boolean} byReader */
  function dismiss(byReader) {
    if (!commits) attempt.abort();
    else if (byReader) warn("too late to cancel: that had already been sent");
  }
  const dialog = element.closest("dialog");
  dialog?.addEventListener("close", () => dismiss(!dialog.returnValue), { signal: running.signal });
  router.on("leave", () => dismiss(true), running.signal);
  router.on("visit", () => dismiss(false), running.signal);
  attempt.signal.addEventListener("commit", () => setCommits(commits + 1));
  attempt.signal.addEventListener("rollback", () => setCommits(commits - 1));
  try {
    return await action(attempt.signal);
  } catch (error) {
    throw attempt.signal.reason ?? error;
  } finally {
    running.abort();
    setCommits(0);
  }
}

/**
 * A form that keeps what was typed, and says why, when `submit` fails.
 * @template T
 * @param {Content} content @param {string} verb
 * @param {(signal: AbortSignal, values: Values) => T | Promise<T>} submit It must give the signal to each request.
 * @param {(result: T) => unknown} [done] Shows the result, as by going to another page.
 * @param {Content} [otherButtons]
 */
export function form(content, verb, submit, done, otherButtons) {
  const submitted = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const element = /** @type {HTMLFormElement} */ (event.target);
    const problem = /** @type {Element} */ (element.querySelector(".problem"));
    if (element.dataset.busy) return;
    element.dataset.busy = "true";
    problem.textContent = "";
    const values = /** @type {Values} */ (Object.fromEntries(new FormData(element)));
    try {
      const result = await cancellably(element, (signal) => submit(signal, values));
      await done?.(result);
    } catch (/** @type {any} */ error) {
      if (error.resent)
        error.message += ". The connection was lost on the way, so the first try may have worked";
      if (!element.isConnected) complain(error);
      else if (!isCancellation(error)) problem.textContent = sentence(error.message);
    }
    delete element.dataset.busy;
    element.dispatchEvent(new Event("settled"));
  };
  return html`<form @submit=${submitted}>
    ${content}
    <p class="problem" role="alert"></p>
    <p class="sent quiet" role="status"></p>
    <div class="actions">${otherButtons}<button class="primary">${verb}</button></div>
  </form>`;
}

/**
 * Asks until `submit` succeeds. Rejects with an `AbortError` if the dialog is dismissed and nothing has come of it.
 * @template T
 * @param {string} title @param {Content} content @param {string} verb
 * @param {(signal: AbortSignal, values: Values) => T | Promise<T>} submit It must give the signal to each request.
 * @returns {Promise<T>}
 */
export function ask(title, content, verb, submit) {
  return new Promise((resolve, reject) => {
    const done = (/** @type {T} */ result) => {
      resolve(result);
      dialog.close();
    };
    const cancel = button("Cancel", () => dialog.close(), { class: "cancel" });
    const dialog = openDialog(title, form(content, verb, submit, done, cancel));
    const giveUp = () =>
      dialog.open || dialog.querySelector("[data-sent]") || reject(AbortSignal.abort().reason);
    dialog.addEventListener("close", giveUp);
    dialog.addEventListener("settled", giveUp, { capture: true });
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
