/** @import {Content} from "../../lib/html.js" */
/** @import {Live} from "../../net/live.js" */
import { button, html, panel, repeat, when } from "../../lib/html.js";
import { getList } from "../../net/http.js";
import { actionsDone } from "./act.js";

/** A part of the host's page, which is drawn again whenever what it read has changed. @typedef {(live: Live) => Promise<Content>} Part */

const PAGE = 25;

/** Such as "3 May 2026, 14:05". @param {number} at */
export const moment = (at) =>
  new Date(at).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

/**
 * A panel with one of the lists under /v1/host.
 * @template T
 * @param {{title: string, route: string, field?: string, key: (item: T) => string, row: (item: T) => Content,
 *   empty: string, searched?: boolean, top?: Content}} list
 * @returns {Part}
 */
export function listPart({ title, route, field = route, key, row, empty, searched, top }) {
  let [query, shown, searches] = ["", PAGE, 0];

  /** @param {Live} live */
  function read(live) {
    const wanted = { field, key, count: shown + 1 };
    if (!query) return live.list(`host/${route}`, wanted);
    // A search reads every name on the server, so only the reader's own doings repeat it.
    const path = `host/${route}?q=${encodeURIComponent(query)}`;
    /** @type {Promise<T[]>} */
    let found;
    return live.read(
      `${path} ${shown} ${searches} ${actionsDone}`,
      (signal) => (found ??= getList(path, wanted, signal)),
    );
  }

  return async (live) => {
    const search = (/** @type {any} */ event) => {
      event.preventDefault();
      [query, shown, searches] = [event.target.q.value.trim(), PAGE, searches + 1];
      live.redraw();
    };
    const searchForm = () =>
      html`<form role="search" class="field" @submit=${search}>
        <input name="q" type="search" aria-label="Part of a name or an id" placeholder="Name or id" />
        <button>Search</button>
      </form>`;
    const items = await read(live);
    const rows = repeat(items.slice(0, shown), key, (item) => html`<li>${row(item)}</li>`);
    return panel(
      title,
      top,
      when(searched, searchForm),
      items.length
        ? html`<ul class="entries">
            ${rows}
          </ul>`
        : html`<p class="empty">${empty}</p>`,
      when(items.length > shown, () => button("Show more", () => ((shown += PAGE), live.redraw()))),
    );
  };
}
