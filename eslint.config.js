import css from "@eslint/css";
import js from "@eslint/js";
import support from "@mdn/browser-compat-data" with { type: "json" };
import compat from "eslint-plugin-compat";
import globals from "globals";
import { layers } from "./eslint.layers.js";

const message = "Build nodes with html``, so that players' text stays text.";

/** Static methods that Safari 16 lacks, such as `AbortSignal.any`, which the compat plugin does not know. */
const tooNew = Object.entries(support.api).flatMap(([object, members]) =>
  Object.entries(members)
    .filter(([name]) => name.endsWith("_static"))
    .filter(
      ([, member]) =>
        ![member.__compat.support.safari_ios].flat().some((each) => parseFloat(each.version_added) <= 16),
    )
    .map(([name]) => ({ object, property: name.replace("_static", ""), message: "Safari 16 lacks it." })),
);

export default [
  { ignores: ["clients/napoleon/web/built/*.js"] },
  { files: ["**/*.js"], ...js.configs.recommended },
  {
    files: ["**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message })),
        ...tooNew,
      ],
    },
  },
  // The oldest browsers are the `browserslist` of package.json. Style sheets are judged as built.
  {
    files: ["clients/napoleon/web/**/*.js"],
    ...compat.configs["flat/recommended"],
    // These two are used only where the browser has them.
    settings: { lintAllEsApis: true, polyfills: ["Notification", "navigator.wakeLock"] },
  },
  {
    files: ["clients/napoleon/web/built/*.css"],
    plugins: { css },
    language: "css/css",
    rules: {
      "css/use-baseline": [
        "error",
        {
          available: 2022,
          // Safari 16 has these, or a page reads as well without them.
          allowAtRules: ["container"],
          allowSelectors: ["has"],
          allowPropertyValues: { "font-family": ["ui-monospace"] },
          allowProperties: [
            "accent-color",
            "container-type",
            "forced-color-adjust",
            "outline",
            "overflow-anchor",
            "scrollbar-width",
            "user-select",
          ],
        },
      ],
    },
  },
  { files: ["examples/**", "*.js"], languageOptions: { globals: globals.node } },
  {
    files: ["clients/napoleon/web/js/*/**"],
    plugins: { napoleon: { rules: { layers } } },
    rules: { "napoleon/layers": "error" },
  },
];
