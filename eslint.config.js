import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target", "test-results"] },
  js.configs.recommended,
  // Tests and benchmarks hand functions to the browser, so they name both sets of globals.
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  { files: ["static/shell.js"], languageOptions: { globals: { bindings: "readonly", ADDRESSES: "readonly" } } },
];
