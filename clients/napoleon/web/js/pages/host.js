/** @import {Part} from "../features/host/listing.js" */
/** @import {Visit} from "../types.js" */
import { actions } from "../features/host/act.js";
import { results } from "../features/host/evidence.js";
import { glance } from "../features/host/glance.js";
import { invites } from "../features/host/invites.js";
import { log } from "../features/host/log.js";
import { notices } from "../features/host/notices.js";
import { clubs, players } from "../features/host/people.js";
import { reports } from "../features/host/reports.js";
import { heading, renderPage } from "../features/lists/lists.js";
import { href } from "../lib/address.js";
import { capital } from "../lib/format.js";
import { html, nothing, panel } from "../lib/html.js";
import { notFound, setTitle } from "../lib/router.js";
import { loadStyle } from "../lib/style.js";
import { connection } from "../net/connection.js";
import { refusedWith } from "../net/errors.js";
import { showLive } from "../net/live.js";

/** Each tab's parts, by the last segment of its path. @type {Record<string, (() => Part)[]>} */
const TABS = {
  server: [glance],
  queue: [results, reports],
  players: [players],
  clubs: [clubs],
  invites: [invites],
  notices: [notices],
  log: [log],
};

/** @param {Visit} visit */
export async function show({ root, path, signal }) {
  const chosen = path[1] ?? "server";
  if (!Object.hasOwn(TABS, chosen)) throw notFound("page");
  setTitle("Host");
  await loadStyle("host");
  const parts = TABS[chosen].map((make) => make());
  const tab = (/** @type {string} */ name) =>
    html`<a href=${href(`/host/${name}`)} aria-current=${name === chosen ? "page" : nothing}
      >${capital(name)}</a
    >`;

  const shown = await showLive(signal, async (live) => {
    let content;
    try {
      const panels = await Promise.all(parts.map((part) => part(live)));
      content = html`<nav aria-label="Host">${Object.keys(TABS).map(tab)}</nav>
        <div class="stack">${panels}</div>`;
    } catch (error) {
      if (!refusedWith(error, "forbidden")) throw error;
      content = howToBecomeOne();
    }
    renderPage(root, [heading("Host", "This server"), content], "host");
  });
  actions.on("done", () => (shown.refresh(), shown.redraw()), signal);
}

const howToBecomeOne = () =>
  panel(
    "For moderators",
    html`<p>
        If this server is yours, ${connection.player ? "" : "take a name in your profile, then "}run this on
        it:
      </p>
      <p><code>napoleon admin moderator ${connection.player?.id ?? "NAME"}</code></p>`,
  );
