// The site may be served under a path. Code names places from the site's root, as in "/game/ID",
// and every link, fetch and socket gets its real address here.

// This code runs as BASE/static/VERSION/main.js.
const BASE = new URL("../..", import.meta.url).pathname.slice(0, -1);

/** Whether this is a page that other sites may frame. It must never learn who the viewer is. */
export const embedded = document.body.dataset.pages === "embed";

/** For an `href` or a `fetch`. @param {string} path */
export const href = (path) => BASE + path;

/** With the origin, to copy or share. @param {string} path */
export const fullUrl = (path) => location.origin + href(path);

/** The reverse of `href`, or null for an address outside the site. @param {{origin: string, pathname: string}} url */
export const sitePath = ({ origin, pathname }) =>
  origin === location.origin && `${pathname}/`.startsWith(`${BASE}/`)
    ? pathname.slice(BASE.length) || "/"
    : null;
