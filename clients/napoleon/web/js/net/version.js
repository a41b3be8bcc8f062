// A page runs one version of the site. This keeps that version on the device, and reloads into a newer one
// when the reader would lose nothing by it.

import { embedded, href } from "../lib/address.js";
import { inTab } from "../lib/storage.js";
import { connection } from "./connection.js";

// This code runs as BASE/static/VERSION/main.js.
const VERSION = import.meta.url.split("/").at(-2);
const CHECK_MS = 10 * 60_000;
const IDLE_MS = 60_000;
/** The service worker's downloads would slow the first page. */
const WORKER_DELAY_MS = 1500;

/** @type {ServiceWorkerRegistration | void} */
let worker;
let outdated = false;
let touchedAt = Date.now();
/** @type {Element | undefined} */
let typedIn;

export function followVersions() {
  let first = true;
  // An upgrade closes the socket.
  connection.on("open", () => (first ? (first = false) : lookForUpgrade()));
  setInterval(lookForUpgrade, CHECK_MS);
  for (const type of ["pointerdown", "keydown", "wheel"])
    addEventListener(type, () => (touchedAt = Date.now()), { capture: true, passive: true });
  addEventListener("input", (event) => {
    if (event instanceof InputEvent) typedIn = /** @type {Element} */ (event.target);
  });
  setInterval(() => outdated && unattended() && upgrade(), 1000);
  setTimeout(startWorker, WORKER_DELAY_MS);
}

/** Reloads if there is a newer version and no move is on its way. Says whether it does. */
export function upgrade() {
  if (!outdated || !connection.online || document.querySelector("[aria-busy=true]")) return false;
  if (!dispatchEvent(new Event("beforeunload", { cancelable: true }))) return false;
  outdated = false;
  inTab.set("left", { version: VERSION, at: Date.now() });
  location.reload();
  return true;
}

/** Finds out which version a reload would get: the service worker's if there is one, or else the server's. */
export async function compareVersions() {
  const response = await fetch(href("/static/version")).catch(() => null);
  const next = response?.ok ? await response.text().catch(() => VERSION) : VERSION;
  // Two builds behind one proxy would otherwise send the page to and fro.
  const left = inTab.get("left");
  outdated = next !== VERSION && !(next === left?.version && Date.now() - left.at < CHECK_MS);
}

function lookForUpgrade() {
  if (worker) worker.update().catch(() => {});
  else startWorker();
  compareVersions();
}

async function startWorker() {
  if (embedded) return;
  try {
    navigator.serviceWorker.oncontrollerchange = compareVersions;
    worker = await navigator.serviceWorker.register(href("/service-worker.js"));
    if (navigator.serviceWorker.controller) compareVersions();
  } catch {
    // There are no service workers over plain HTTP, nor where the site may keep no data.
  }
}

/** Whether the reader is away, and has left nothing open or half typed. */
function unattended() {
  if (typedIn?.isConnected || document.fullscreenElement || document.querySelector("dialog[open]"))
    return false;
  return Date.now() - touchedAt > IDLE_MS;
}
