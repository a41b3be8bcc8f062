/** @import {Visit} from "../types.js" */
import { showGlance } from "../features/host/glance.js";
import { showInvites } from "../features/host/invites.js";
import { showLog } from "../features/host/log.js";
import { showNotices } from "../features/host/notices.js";
import { showClubs, showPlayers } from "../features/host/people.js";
import { showReports } from "../features/host/reports.js";
import { heading, renderPage } from "../features/lists/lists.js";
import { href } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { capital } from "../lib/format.js";
import { html, nothing, panel } from "../lib/html.js";
import { notFound, setTitle } from "../lib/router.js";
import { loadStyle } from "../lib/style.js";
import { connection } from "../net/connection.js";
import { refusedWith } from "../net/errors.js";

/** Each tab's parts, by the last segment of its path. @type {Record<string, ((root: HTMLElement, signal: AbortSignal) => Promise<unknown>)[]>} */
const TABS = {
  server: [showGlance],
  queue: [showReports],
  players: [showPlayers],
  clubs: [showClubs],
  invites: [showInvites],
  notices: [showNotices],
  log: [showLog],
};

/** @param {Visit} visit */
export async function show({ root, path, signal }) {
  const chosen = path[1] ?? "server";
  if (!Object.hasOwn(TABS, chosen)) throw notFound("page");
  setTitle("Host");
  const parts = TABS[chosen].map(() => h("div", "stack"));
  const tab = (/** @type {string} */ name) =>
    html`<a href=${href(`/host/${name}`)} aria-current=${name === chosen ? "page" : nothing}
      >${capital(name)}</a
    >`;
  let content = html`<nav aria-label="Host">${Object.keys(TABS).map(tab)}</nav>
    <div class="stack">${parts}</div>`;
  try {
    await Promise.all([loadStyle("host"), ...TABS[chosen].map((part, at) => part(parts[at], signal))]);
  } catch (error) {
    if (!refusedWith(error, "forbidden")) throw error;
    content = howToBecomeOne();
  }
  renderPage(root, [heading("Host", "This server"), content], "host");
}

const howToBecomeOne = () =>
  panel(
    "For moderators",
    html`<p>
        If this server is yours, ${connection.player ? "" : "take a name in your profile, then "}run this on
        it and reload:
      </p>
      <p><code>napoleon admin moderator ${connection.player?.id ?? "NAME"}</code></p>`,
  );
