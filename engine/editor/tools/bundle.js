// Bundles the editor into the folder `dist`, from which `engine/build.rs` embeds it.

/** @import { Plugin } from "esbuild" */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

import { javascriptHelpers, pythonHelpers } from "./helpers.js";
import { notices } from "./notices.js";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** @type {Plugin} Provides the module "course-helpers". */
const courseHelpers = {
  name: "course-helpers",
  setup({ onResolve, onLoad }) {
    const [filter, namespace] = [/^course-helpers$/, "generated"];
    const helpers = { python: pythonHelpers(), javascript: javascriptHelpers() };
    onResolve({ filter }, ({ path }) => ({ path, namespace }));
    onLoad({ filter, namespace }, () => ({ contents: JSON.stringify(helpers), loader: "json" }));
  },
};

/**
 * Writes a file into `dist`. An unchanged file is left alone, because cargo would rebuild the
 * program for its new modification time.
 * @param {string} name
 * @param {string} text
 */
function save(name, text) {
  const file = path.join(ROOT, "dist", name);
  if (existsSync(file) && readFileSync(file, "utf8") === text) return;
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, text);
}

const { outputFiles, metafile } = await build({
  absWorkingDir: ROOT,
  entryPoints: ["src/main.js"],
  bundle: true,
  format: "esm",
  target: "es2022",
  minify: true,
  banner: { js: "// This file contains CodeMirror. Its licence notices are in licences.txt." },
  loader: { ".css": "text" },
  plugins: [courseHelpers],
  metafile: true,
  write: false,
});
save("licences.txt", notices(ROOT, Object.keys(metafile.inputs)));
save("codemirror.js", outputFiles[0].text);
console.log("Bundled the editor. The next build of the program will contain it.");
