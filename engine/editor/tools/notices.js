// Gathers the licence notices of the npm packages whose code is in the bundle.

import { readFileSync } from "node:fs";
import path from "node:path";

/** Matches the folder of the innermost package in a file's path. */
const PACKAGE_FOLDER = /.*node_modules\/(@[^/]+\/)?[^/]+/;

/**
 * Each distinct licence text, below a list of the packages that have the text.
 * @param {string} root the folder to which `inputs` are relative
 * @param {string[]} inputs the files that the bundler has read
 */
export function notices(root, inputs) {
  const folders = new Set(inputs.flatMap((input) => input.match(PACKAGE_FOLDER)?.[0] ?? []));
  /** @type {Map<string, string>} */
  const packagesByText = new Map();
  for (const folder of [...folders].sort()) {
    const read = (/** @type {string} */ name) =>
      readFileSync(path.join(root, folder, name), "utf8");
    const { name, version, license } = JSON.parse(read("package.json"));
    const text = read("LICENSE").trim();
    packagesByText.set(text, `${packagesByText.get(text) ?? ""}${name} ${version} (${license})\n`);
  }
  return [...packagesByText].map(([text, packages]) => `${packages}\n${text}\n`).join("\n----\n\n");
}
