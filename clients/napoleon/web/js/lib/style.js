/** @type {Map<string, Promise<unknown>>} */
const loaded = new Map();

/** Adds a style sheet that most pages can do without. @param {string} name Of a file in css/. */
export function loadStyle(name) {
  if (!loaded.has(name)) {
    const link = document.createElement("link");
    link.rel = "stylesheet";
    link.href = new URL(`${name}.css`, import.meta.url).href;
    loaded.set(name, new Promise((resolve) => (link.onload = link.onerror = resolve)));
    document.head.append(link);
  }
  return loaded.get(name);
}
