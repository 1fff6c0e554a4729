import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/"] },
  js.configs.recommended,
  {
    files: ["plugins/**/*.js", "engine/templates/*.js", "tests/{bots,cases}/**/*.js"],
    languageOptions: { sourceType: "script" },
  },
  { files: ["engine/web/**/*.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["tests/web/*.mjs"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
