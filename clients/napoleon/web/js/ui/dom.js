/** @typedef {import("./icons.js").Icon} Icon */
import { href } from "../net/address.js";
import { render } from "./html.js";
import { ICONS } from "./icons.js";

/**
 * @typedef {Node | import("../vendor/lit-html.js").Template | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | (Leaf | Leaf[])[]} Child
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes
 */

/** @param {Child[]} children */
const nodes = (children) =>
  children
    .flat(2)
    .filter((child) => child || child === 0)
    .flatMap((child) => {
      if (child instanceof Node) return [child];
      if (typeof child !== "object") return [new Text(String(child))];
      const holder = document.createElement("div");
      render(child, holder);
      return [...holder.childNodes];
    });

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

/** @param {string} path @param {Child} label @param {string} [className] */
export const link = (path, label, className) => h("a", { href: href(path), class: className }, label);

/** Short facts in a line, which wraps between them rather than inside one. @param {Leaf[]} facts */
export const dotted = (facts) =>
  facts
    .filter(Boolean)
    .flatMap((fact, at, all) => [at > 0 && " ", h("span", "fact", fact, at < all.length - 1 && "\u00a0·")]);
