// The path /NAME/… is shown by `show(visit)` of pages/NAME.js. The server lists those files in the page.

/** @import {Visit} from "../types.js" */
import { href, sitePath } from "./address.js";
import { byId, h } from "./dom.js";
import { Emitter } from "./emitter.js";
import { sentence } from "./format.js";
import { button, html, link, render } from "./html.js";
import { clearToast, isCancellation } from "./messages.js";

const SCROLL_SAVE_MS = 200;
const [DOUBLE_CLICK_MS, DOUBLE_CLICK_PIXELS] = [400, 12];

const pages = document.body.dataset.pages?.split(" ") ?? [];
const main = byId("main");
let [flag, pageTitle] = ["", document.title];
let visit = new AbortController();
/** @type {(name: string) => Promise<{show: (visit: Visit) => unknown}>} */
let loadPage;

/** Emits `leave` when the reader goes to another address, and `visit` whenever a page begins to be shown. */
export const router = new Emitter();

/** @param {typeof loadPage} load Gives a page's module by its name. */
export function startRouter(load) {
  loadPage = load;
  // The server wrote these relative to the first address, which is about to change.
  for (const element of document.querySelectorAll("link[rel*=icon], link[rel=manifest], .masthead a"))
    element.setAttribute("href", /** @type {HTMLAnchorElement} */ (element).href);
  // The browser would restore the scroll position before the page had its content.
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => {
    router.emit("leave");
    showPage();
  });
  document.addEventListener("click", (event) => {
    const anchor = /** @type {Element} */ (event.target).closest("a");
    const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    const path = anchor && !anchor.download && !anchor.target && sitePath(anchor);
    if (!path || modified || !pages.includes(pageName(path))) return;
    event.preventDefault();
    ignoreRepeatOf(event);
    navigate(path + anchor.search + anchor.hash);
  });
  showPage();
}

/** The second half of a double click would land on the next page, as on a puzzle's Give up. @param {MouseEvent} first */
function ignoreRepeatOf(first) {
  /** @param {MouseEvent} event */
  function ignore(event) {
    if (!event.detail || Math.hypot(event.x - first.x, event.y - first.y) > DOUBLE_CLICK_PIXELS) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("click", ignore, {
    capture: true,
    once: true,
    signal: AbortSignal.timeout(DOUBLE_CLICK_MS),
  });
}

/** @param {string} path From the site's root. @param {{replace?: boolean}} [options] */
export function navigate(path, { replace = path === sitePath(location) } = {}) {
  router.emit("leave");
  remember({ scroll: scrollY });
  history[replace ? "replaceState" : "pushState"](null, "", href(path));
  scrollTo(0, 0);
  main.focus({ preventScroll: true });
  showPage();
}

/** Adds to `history.state`, which a page finds again after Back or a reload. @param {object} state */
export const remember = (state) => history.replaceState({ ...history.state, ...state }, "");

/** An error for a page to throw, which shows "Not found". @param {string} what */
export const notFound = (what) => Object.assign(new Error(`there is no such ${what}`), { code: "not_found" });

/** @param {string} title */
export function setTitle(title) {
  pageTitle = `${title} · Napoleon`;
  document.title = flag + pageTitle;
}

/** Puts news before the title of every page, until `signal` aborts. @param {string} text @param {AbortSignal} signal */
export function flagTitle(text, signal) {
  flag = `● ${text} · `;
  document.title = flag + pageTitle;
  signal.addEventListener("abort", () => ([flag, document.title] = ["", pageTitle]));
}

/** @param {string} path */
const pageName = (path) => path.split("/")[1] || "lobby";

/** Shows the page at the present address afresh. */
export async function showPage() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const address = sitePath(location) ?? "/";
  const name = pageName(address);
  const root = h("div");
  main.replaceChildren(root, h("p", "waiting", "Loading…"));
  clearToast();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close("replaced");
  for (const tab of byId("masthead").querySelectorAll("a:not(.brand)"))
    tab.ariaCurrent =
      pageName(sitePath(/** @type {HTMLAnchorElement} */ (tab)) ?? "") === name ? "page" : null;
  router.emit("visit");
  try {
    const path = segments(address);
    if (!path || !pages.includes(name)) throw notFound("page");
    const page = await loadPage(name);
    signal.throwIfAborted();
    await page.show({ root, path, signal });
    signal.throwIfAborted();
    root.nextSibling?.remove();
    keepScrollPosition(signal);
  } catch (/** @type {any} */ error) {
    if (signal.aborted) return;
    if (isCancellation(error)) return navigate("/", { replace: true });
    visit.abort();
    showFailure(error);
  }
}

/** Null if the address is not valid percent-encoding. @param {string} address */
function segments(address) {
  try {
    return address.split("/").filter(Boolean).map(decodeURIComponent);
  } catch {
    return null;
  }
}

/** @param {AbortSignal} signal */
function keepScrollPosition(signal) {
  if (history.state?.scroll) scrollTo(0, history.state.scroll);
  let timer = 0;
  const save = () => {
    clearTimeout(timer);
    // Not at every event: Safari refuses more than a few changes of history a second.
    timer = setTimeout(() => signal.aborted || remember({ scroll: scrollY }), SCROLL_SAVE_MS);
  };
  addEventListener("scroll", save, { signal });
}

/** @param {Error & {code?: string}} error */
function showFailure(error) {
  const missing = error.code === "not_found";
  const refused = error.code === "forbidden";
  const title = missing ? "Not found" : refused ? "Not open to you" : "That did not work";
  setTitle(title);
  const page = h("div", "page failure");
  const other =
    missing || refused
      ? link("/daily", "Today's daily", "button")
      : button("Try again", () => location.reload());
  render(
    html`<h1>${title}</h1>
      <p>${sentence(error.message)}</p>
      <div class="actions">${link("/", "Go to the lobby", "button primary")}${other}</div>`,
    page,
  );
  main.replaceChildren(page);
}
