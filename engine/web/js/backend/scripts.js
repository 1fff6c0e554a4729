// The scripts on the list of the engine in the browser: those published with a static site, and
// those that the visitor has uploaded.

import { downloadOnce, scriptAddress, settings } from "./settings.js";

const published = new Set(settings?.scripts);
/** @type {Map<string, Blob>} */
const dropped = new Map();

export const list = () => [
  ...[...published].map((name) => ({ name, origin: "site" })),
  ...[...dropped.keys()].map((name) => ({ name, origin: "dropped" })),
];

/** @param {string} name */
export const has = (name) => published.has(name) || dropped.has(name);

/** @param {string} name */
export const source = async (name) => dropped.get(name) ?? downloadOnce(scriptAddress(name));

/**
 * Adds an uploaded script, unless the site has published a script of the same name.
 * @param {string} name
 * @param {Blob} source
 */
export function add(name, source) {
  if (!published.has(name)) dropped.set(name, source);
}

/** @param {string} name */
export const remove = (name) => dropped.delete(name);
