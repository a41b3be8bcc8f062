// Keeps one whole version of the site on the device, and opens every page from it without the network.
// The server puts `VERSION` and `FILES` in front, so each build is a new worker to the browser.
/* global VERSION, FILES, clients, skipWaiting */

const ROOT = new URL(".", location.href).pathname;
const STATIC = `${ROOT}static/${VERSION}`;
/** One origin may hold several sites, each under its own path. */
const CACHE_PREFIX = `napoleon ${ROOT} `;
const CACHE = CACHE_PREFIX + VERSION;

/** Stores every file or none. */
async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((name) => `${STATIC}/${name}`));
  await skipWaiting();
}

async function activate() {
  const others = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  // The last version stays, for the pages that still run it.
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await clients.claim();
}

const stored = (request) => caches.match(request, { ignoreVary: true });

/** A page as the server would fill it in, but with no link preview. Null if there is no such page. */
async function shell(name) {
  const [template, list] = await Promise.all([
    stored(`${STATIC}/index.html`),
    stored(`${STATIC}/pages.json`),
  ]);
  const scripts = await list?.json();
  if (!template || !scripts || !Object.hasOwn(scripts, name)) return null;
  const values = {
    root: ROOT.slice(0, -1),
    static: STATIC,
    pages: Object.keys(scripts).join(" "),
    title: "Napoleon",
    preloads: scripts[name].map((file) => `<link rel="modulepreload" href="${STATIC}/${file}" />`).join(""),
  };
  const text = (await template.text()).replace(/\$(\w+)/g, (_, key) => values[key] ?? "");
  // The template's headers hold the Content-Security-Policy.
  const headers = new Headers(template.headers);
  for (const header of ["Content-Encoding", "Content-Length", "ETag"]) headers.delete(header);
  headers.set("Cache-Control", "no-cache");
  return new Response(text, { headers });
}

async function openPage(request, path) {
  const page = await shell(path.split("/")[0] || "lobby");
  if (!page) return fetch(request);
  // The server takes stray punctuation off the end of a link.
  return /(%\w\w|[^a-z\d])$/i.test(path) ? fetch(request).catch(() => page) : page;
}

function answer(request, path) {
  // The version that a reload would get.
  if (path === "static/version") return new Response(VERSION);
  if (path.startsWith("static/")) return stored(request).then((file) => file ?? fetch(request));
  if (request.destination === "document" && !/^(v1|embed)(\/|$)/.test(path)) return openPage(request, path);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin || !pathname.startsWith(ROOT)) return;
  const response = answer(request, pathname.slice(ROOT.length));
  if (response) event.respondWith(response);
});
