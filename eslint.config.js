import js from "@eslint/js";
import globals from "globals";
import { layers } from "./eslint.layers.js";

const message = "Build nodes with html``, so that players' text stays text.";

export default [
  { ignores: ["clients/napoleon/web/built/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message })),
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
