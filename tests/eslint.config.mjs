import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/", "engine/editor/dist/"] },
  js.configs.recommended,
  {
    files: ["plugins/**/*.js", "engine/templates/*.js", "tests/{bots,cases}/**/*.js"],
    languageOptions: { sourceType: "script" },
  },
  { files: ["engine/{web,editor/src}/**/*.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["engine/editor/tools/*.js", "engine/src/**/*.cjs"],
    languageOptions: { globals: globals.node },
  },
  {
    files: ["tests/web/**/*.mjs"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
