/** @import {Content} from "../../lib/html.js" */
import { every, serially } from "../../lib/emitter.js";
import { button, html, panel, render, repeat, when } from "../../lib/html.js";
import { complain } from "../../lib/messages.js";
import { showPage } from "../../lib/router.js";
import { refusedWith } from "../../net/errors.js";
import { getList } from "../../net/http.js";
import { actions } from "./act.js";

const PAGE = 25;
const POLL_MS = 10_000;

/** Such as "3 May 2026, 14:05". @param {number} at */
export const moment = (at) =>
  new Date(at).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

/**
 * Runs `load` now, after each action, and regularly while `polled` says so. Gives what runs it again.
 * @param {() => Promise<unknown>} load @param {AbortSignal} signal @param {() => boolean} [polled]
 */
export async function keepLoading(load, signal, polled = () => true) {
  const run = serially(load);
  // One who has lost the role is no longer shown the page.
  const again = () =>
    run().catch((error) => (refusedWith(error, "forbidden") ? showPage() : complain(error)));
  await run();
  let first = true;
  every(POLL_MS, () => (first ? (first = false) : !document.hidden && polled() && again()), signal);
  actions.on("done", again, signal);
  return again;
}

/**
 * A panel with one of the lists under /v1/host.
 * @template T
 * @param {HTMLElement} root @param {AbortSignal} signal
 * @param {{title: string, route: string, field?: string, key: (item: T) => string, row: (item: T) => Content,
 *   empty: string, searched?: boolean, top?: Content}} list
 */
export async function showList(
  root,
  signal,
  { title, route, field = route, key, row, empty, searched, top },
) {
  let [query, shown] = ["", PAGE];
  const search = (/** @type {any} */ event) => {
    event.preventDefault();
    [query, shown] = [event.target.q.value.trim(), PAGE];
    reload();
  };
  const searchForm = () =>
    html`<form role="search" class="field" @submit=${search}>
      <input name="q" type="search" aria-label="Part of a name or an id" placeholder="Name or id" />
      <button>Search</button>
    </form>`;
  const more = () => ((shown += PAGE), reload());

  async function load() {
    const path = `host/${route}?q=${encodeURIComponent(query)}`;
    const items = await getList(path, { field, key, count: shown + 1 }, signal);
    const rows = repeat(items.slice(0, shown), key, (item) => html`<li>${row(item)}</li>`);
    const content = [
      top,
      when(searched, searchForm),
      items.length
        ? html`<ul class="entries">
            ${rows}
          </ul>`
        : html`<p class="empty">${empty}</p>`,
      when(items.length > shown, () => button("Show more", more)),
    ];
    render(panel(title, content), root);
  }
  // A search reads every name on the server, so it is not repeated by the clock.
  const reload = await keepLoading(load, signal, () => !query);
}
