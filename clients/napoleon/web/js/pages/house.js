/** @import {Visit} from "../types.js" */
import { heading, renderPage } from "../features/lists/lists.js";
import { html, panel, when } from "../lib/html.js";
import { setTitle } from "../lib/router.js";
import { get } from "../net/http.js";

/** @param {Visit} visit */
export async function show({ root, signal }) {
  setTitle("House rules");
  const { rules, contact } = await get("info", signal);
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
}
