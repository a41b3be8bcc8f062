/**
 * @typedef {Node | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | (Leaf | Leaf[])[]} Child
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes
 */

/** @param {Child[]} children */
const nodes = (children) =>
  children
    .flat(2)
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : new Text(String(child))));

/** @template {Element} E @param {E} element @param {Attributes | string} attributes @param {Child[]} children */
function build(element, attributes, children) {
  const all = typeof attributes === "string" ? { class: attributes || null } : attributes;
  for (const [name, value] of Object.entries(all)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodes(children));
  return element;
}

/**
 * Makes an element. Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes | string} attributes A string is the class; functions such as `onclick` are listeners.
 * @param {Child[]} children
 */
export const h = (tag, attributes = "", ...children) =>
  build(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Attributes | string} attributes @param {Child[]} children */
export const svg = (tag, attributes = "", ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Replaces an element's children if they differ, and keeps the keyboard's place among them.
 * @param {Element} element @param {Child[]} children
 */
export function fill(element, ...children) {
  const fresh = nodes(children);
  const old = element.childNodes;
  if (fresh.length === old.length && fresh.every((node, index) => node.isEqualNode(old[index]))) return;
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  element.replaceChildren(...fresh);
  if (!focused) return;
  const identity = (/** @type {Element} */ control) => control.getAttribute("href") ?? control.textContent;
  for (const control of element.querySelectorAll("a, button")) {
    if (identity(control) === identity(focused))
      return /** @type {HTMLElement} */ (control).focus({ preventScroll: true });
  }
}

const ICONS = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5m5-5H10a5 5 0 0 0 0 10h3",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zm1 4h4",
  collect: "M5 4h14M12 21V9m-5 5 5-5 5 5",
  up: "M12 20V4m-6 6 6-6 6 6",
  down: "M12 4v16m-6-6 6 6 6-6",
  either: "M7 20V4M3 8l4-4 4 4m6-4v16m-4-4 4 4 4-4",
  more: "M4 7h16M4 12h16M4 17h16",
  settings: "M4 7h8m6 0h2M4 17h2m6 0h8M12 7a3 3 0 1 0 6 0 3 3 0 1 0-6 0M6 17a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  lock: "M5 11h14v10H5zm3 0V7a4 4 0 0 1 8 0v4",
  unlock: "M5 11h14v10H5zm3 0V7a4 4 0 0 1 8-1",
  key: "M2 12a4 4 0 1 0 8 0 4 4 0 1 0-8 0m8 0h12v4m-5-4v3",
  link: "M10 14l4-4M8 11l-3 3a3.5 3.5 0 0 0 5 5l3-3m3-3 3-3a3.5 3.5 0 0 0-5-5l-3 3",
  download: "M5 20h14M12 4v11m-5-5 5 5 5-5",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14m8-14v14",
  back: "m15 5-7 7 7 7",
  forward: "m9 5 7 7-7 7",
  first: "m18 5-7 7 7 7M6 5v14",
  last: "m6 5 7 7-7 7M18 5v14",
  close: "m6 6 12 12M18 6 6 18",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0m7 0a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  flag: "M5 21V4h14l-3 4 3 5H5",
  restart: "M4 4v5h5M4 9a8.5 8.5 0 1 1 0 6",
  plus: "M12 5v14M5 12h14",
  check: "m5 13 5 5 9-12",
  number: "M10 4 8 20m8-16-2 16M5 9h15M4 15h15",
  keys: "M3 6h18v12H3zm4 4h0m3.3 0h0m3.4 0h0m3.3 0h0M8 14h8",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {{icon?: Icon, class?: string, title?: string}} [options]
 */
export function button(label, action, options = {}) {
  const title = options.title ?? (options.class?.includes("icon-only") && label);
  return h(
    "button",
    { type: "button", class: options.class, title, onclick: () => action() },
    options.icon && icon(options.icon),
    h("span", "", label),
  );
}

/** @param {string} href @param {Child} label @param {string} [className] */
export const link = (href, label, className) => h("a", { href, class: className }, label);

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) => h("label", "field", h("span", "", label), control);

/** @param {string} label @param {HTMLInputElement} box @param {string} detail */
export const option = (label, box, detail) =>
  h("label", "option", box, h("span", "", label, h("small", "", detail)));

/** @param {[string | number, string][]} choices Values and their labels. @param {string | number} chosen */
export const select = (choices, chosen) =>
  h(
    "select",
    "",
    choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );

/** Short facts in a line, which wraps between them rather than inside one. @param {Leaf[]} facts */
export const dotted = (facts) =>
  facts
    .filter(Boolean)
    .flatMap((fact, at, all) => [at > 0 && " ", h("span", "fact", fact, at < all.length - 1 && "\u00a0·")]);

/** @param {string} title @param {Child[]} children */
export const panel = (title, ...children) => h("section", "panel", h("h2", "", title), ...children);
