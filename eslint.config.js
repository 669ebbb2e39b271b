import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build*/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-shadow": "error" } },
  { files: ["tools/app/console/page/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**", "tools/*.js", "tools/app/console/*.js"], languageOptions: { globals: globals.node } },
];
