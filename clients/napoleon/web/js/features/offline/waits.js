// While the server cannot be reached, whatever waits for it says so.
import { byId } from "../../lib/dom.js";
import { toast } from "../../lib/messages.js";
import { router } from "../../lib/router.js";
import { connection } from "../../net/connection.js";

const SLOW_MS = 300;
const PAGE =
  "This page needs the server, and will open when you are back online. The lobby's games need none.";
const ACTION = "This needs the server, and will be done when you are back online.";

function explainPage() {
  const waiting = byId("main").querySelector(":scope > .waiting");
  const text = connection.troubled ? PAGE : "Loading…";
  if (waiting && waiting.textContent !== text) waiting.textContent = text;
}

/** @param {Element} control A form or a button, which is marked as busy until its action has ended. */
function explainAction(control) {
  if (!connection.troubled || !control.matches("[data-busy]:not([data-sent])")) return;
  const note = control.querySelector(".sent");
  if (note) note.textContent = ACTION;
  // A button is also busy while its dialog is open.
  else if (!document.querySelector("dialog[open]")) toast(ACTION, "bad");
}

export function explainWaits() {
  connection.on("state", explainPage);
  router.on("visit", () => setTimeout(explainPage, SLOW_MS));
  for (const [event, selector] of Object.entries({ click: "button", submit: "form" }))
    addEventListener(event, ({ target }) => {
      const control = /** @type {Element} */ (target).closest(selector);
      if (control) setTimeout(() => explainAction(control), SLOW_MS);
    });
}
