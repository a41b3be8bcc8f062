import { embedded } from "../../lib/address.js";
import { byId, h } from "../../lib/dom.js";
import { button, html, render, when } from "../../lib/html.js";
import { onDevice } from "../../lib/storage.js";
import { connection } from "../../net/connection.js";

/** Shows the host's announcement under the masthead, until the reader dismisses that text. */
export function followAnnouncement() {
  if (embedded) return;
  const bar = h("aside", { class: "announcement", "aria-label": "Announcement", "aria-live": "polite" });
  byId("masthead").after(bar);

  /** @param {{announcement: string | null}} message */
  function draw({ announcement }) {
    const dismiss = () => (onDevice.set("dismissed", announcement), draw({ announcement }));
    const content = () =>
      html`<p dir="auto">${announcement}</p>
        ${button("Dismiss", dismiss, { icon: "close", class: "icon-only" })}`;
    render(when(announcement && announcement !== onDevice.get("dismissed"), content), bar);
  }
  // No page depends on it, and each reports a failing server by itself.
  connection.follow("announcement", {}, draw, new AbortController().signal).catch(() => {});
}
