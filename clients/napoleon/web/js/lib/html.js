// Templates. Rendering one again changes only the values that differ, so an element stays the same
// element under the pointer. Values are always text, never markup.

/** @import {Icon} from "./icons.js" */
import { complain } from "./messages.js";
import { html, nothing } from "lit-html";
import { href } from "./address.js";
import { ICONS } from "./icons.js";

export { html, nothing, render, svg } from "lit-html";
export { keyed } from "lit-html/directives/keyed.js";
export { live } from "lit-html/directives/live.js";
export { repeat } from "lit-html/directives/repeat.js";

/** A template, text, a node or an array of them. Null draws nothing, but false draws "false". @typedef {unknown} Content */

/** @param {unknown} condition @param {() => Content} content */
export const when = (condition, content) => (condition ? content() : nothing);

/** @param {Icon} name */
export const icon = (name) => outline(ICONS[name]);

/** An icon from a path on a grid of 24. @param {string} path */
export const outline = (path) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${path} /></svg>`;

/**
 * While an action's promise is pending, further clicks are ignored. If it rejects, the reader is told why.
 * @param {string} label
 * @param {() => unknown} action
 * @param {{icon?: Icon, class?: string, title?: string, disabled?: boolean}} [options]
 */
export function button(label, action, options = {}) {
  const title = options.title ?? (options.class?.includes("icon-only") ? label : nothing);
  /** @param {{currentTarget: HTMLElement}} event */
  function clicked({ currentTarget: { dataset } }) {
    // The label, since a redraw may give the same element to another button.
    if (dataset.busy === label) return;
    const result = action();
    if (!(result instanceof Promise)) return;
    dataset.busy = label;
    result.catch(complain).finally(() => delete dataset.busy);
  }
  // prettier-ignore
  return html`<button type="button" class=${options.class ?? nothing} title=${title} ?disabled=${options.disabled}
    @click=${clicked}>${options.icon && icon(options.icon)}<span>${label}</span></button>`;
}

/** @param {string} path From the site's root. @param {Content} label @param {string} [className] */
export const link = (path, label, className) =>
  html`<a href=${href(path)} class=${className ?? nothing}>${label}</a>`;

/** Short facts in a line, which wraps between them rather than inside one. Falsy ones are left out. @param {Content[]} facts */
export const dotted = (facts) =>
  facts
    .filter(Boolean)
    .map((fact, at, all) => html`<span class="fact">${fact}${at < all.length - 1 ? "\u00a0·" : ""}</span> `);

/** @param {string} title @param {Content[]} content */
export const panel = (title, ...content) =>
  html`<section class="panel">
    <h2>${title}</h2>
    ${content}
  </section>`;

/** @param {string} label @param {Content} control */
export const field = (label, control) => html`<label class="field"><span>${label}</span>${control}</label>`;

/** @param {string} label @param {Content} box A checkbox. @param {string} detail */
export const option = (label, box, detail) =>
  html`<label class="option"
    >${box}<span>${label}<small>${detail}</small></span></label
  >`;

/**
 * @param {string} name
 * @param {(string | number)[][]} choices Values and their labels.
 * @param {string | number} chosen
 * @param {(value: string) => unknown} [changed]
 */
export const select = (name, choices, chosen, changed) =>
  html`<select name=${name} @change=${(/** @type {any} */ event) => changed?.(event.target.value)}>
    ${choices.map(([value, label]) => html`<option value=${value} ?selected=${value === chosen}>${label}</option>`)}
  </select>`;

/** Choices for `select`. @param {{id: string, name: string}[]} things */
export const namedChoices = (things) => things.map(({ id, name }) => [id, name]);

/** Buttons of which one is pressed, for a panel's corner. @param {Record<string, string>} labels By value. @param {string} chosen @param {(value: string) => unknown} choose */
export const switcher = (labels, chosen, choose) =>
  html`<div class="switch">
    ${Object.entries(labels).map(
      ([value, label]) =>
        html`<button type="button" aria-pressed=${value === chosen} @click=${() => choose(value)}>
          ${label}
        </button>`,
    )}
  </div>`;
