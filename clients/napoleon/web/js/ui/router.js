/** @import {Visit} from "../types.js" */
import { href, sitePath } from "../net/address.js";
import { connection } from "../net/connection.js";
import { button, h, link } from "./dom.js";
import { sentence } from "./format.js";
import { clearToast, isCancellation } from "./messages.js";

/** @type {Record<string, () => Promise<{show: (visit: Visit) => Promise<void>}>>} */
let pages = {};
let visit = new AbortController();
const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/** @param {typeof pages} table Each first path segment's module, loaded when it is first needed. */
export function startRouter(table) {
  pages = table;
  addEventListener("popstate", render);
  connection.on("identity", render);
  document.addEventListener("click", (event) => {
    const anchor = /** @type {Element} */ (event.target).closest("a");
    const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    const path = anchor && !anchor.download && sitePath(anchor);
    if (!path || modified) return;
    event.preventDefault();
    navigate(path);
  });
  render();
}

/** @param {string} path @param {{replace?: boolean}} [options] */
export function navigate(path, { replace = path === sitePath(location) } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", href(path));
  scrollTo(0, 0);
  main.focus({ preventScroll: true });
  render();
}

/** @param {string} title */
export function setTitle(title) {
  document.title = `${title} · Napoleon`;
}

export async function render() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const root = h("div", "", h("p", "waiting", "Loading…"));
  main.replaceChildren(root);
  clearToast();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  for (const tab of document.querySelectorAll(".masthead nav a")) {
    tab.ariaCurrent = tab.getAttribute("href") === `/${location.pathname.split("/")[1]}` ? "page" : null;
  }
  try {
    const path = location.pathname.split("/").filter(Boolean).map(decodeURIComponent);
    const name = path[0] ?? "";
    if (!Object.hasOwn(pages, name)) throw new Error("there is no such page");
    const page = await pages[name]().catch((cause) => {
      // A browser remembers that a module failed to load, so only a reload gets it.
      connection.on("open", () => location.reload());
      throw new Error("this page could not be loaded. It will come back when the server does", { cause });
    });
    if (!signal.aborted) await page.show({ root, path, signal });
  } catch (/** @type {any} */ error) {
    if (signal.aborted) return;
    if (isCancellation(error)) return navigate("/", { replace: true });
    visit.abort();
    showFailure(root, error);
  }
}

/** @param {HTMLElement} root @param {Error & {code?: string}} error */
function showFailure(root, error) {
  const title = error.code === "not_found" ? "Not found" : "That did not work";
  setTitle(title);
  const actions = h(
    "div",
    "actions",
    link("/", "Go to the lobby", "button primary"),
    button("Try again", () => location.reload()),
  );
  root.replaceChildren(
    h("div", "page failure", h("h1", "", title), h("p", "", sentence(error.message)), actions),
  );
}
