/** @import {Variant} from "../types.js" */
import { openDialog } from "../lib/dialog.js";
import { button, html, link } from "../lib/html.js";

/** @param {string[]} texts */
const lines = (texts) =>
  html`<ul>
    ${texts.map((text) => html`<li>${text}</li>`)}
  </ul>`;

/** @param {Variant} variant */
const rulesAndStrategy = ({ rules, guide }) => [
  lines(rules),
  html`<h3>Strategy</h3>`,
  lines([guide.summary, ...guide.strategy]),
  link("/learn", "Learn by playing"),
];

/** Beside the board, or below it on a narrow screen. @param {Variant} variant */
export const rulesSection = (variant) =>
  html`<section class="rules">
    <h2>Rules</h2>
    ${rulesAndStrategy(variant)}
  </section>`;

/** Opens the rules in a dialog, for screens on which `rulesSection` is out of sight. @param {Variant} variant */
export const rulesButton = (variant) =>
  button("Rules", () => openDialog("Rules", html`<div class="rules">${rulesAndStrategy(variant)}</div>`), {
    class: "show-rules",
  });
