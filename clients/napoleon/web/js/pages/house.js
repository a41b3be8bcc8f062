/** @import {Visit} from "../types.js" */
import { heading, renderPage } from "../features/lists/lists.js";
import { html, panel, when } from "../lib/html.js";
import { setTitle } from "../lib/router.js";
import { showLive } from "../net/live.js";

/** @param {Visit} visit */
export async function show({ root, signal }) {
  setTitle("House rules");
  await showLive(signal, async (live) => {
    const { rules, contact } = await live.get("info");
    const text = (/** @type {string | null} */ written) => html`<p class="written" dir="auto">${written}</p>`;
    const panels = [
      panel("From the host", text(rules ?? "The host has written no rules.")),
      when(contact, () => panel("Contact", text(contact))),
    ];
    renderPage(
      root,
      [heading("This server", "House rules"), html`<div class="stack">${panels}</div>`],
      "prose",
    );
  });
}
