// The scripts on the list of bots: the site's own, and those that the visitor has added.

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
 * A visitor's file never takes the place of the site's.
 * @param {string} name
 * @param {Blob} source
 */
export function add(name, source) {
  if (!published.has(name)) dropped.set(name, source);
}

/** @param {string} name */
export const remove = (name) => dropped.delete(name);
