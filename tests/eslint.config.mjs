import js from "@eslint/js";

export default [
  { ignores: ["**/target/"] },
  js.configs.recommended,
  {
    files: ["plugins/**/*.js", "engine/templates/*.js", "tests/bots/*.js"],
    languageOptions: { sourceType: "script" },
  },
];
