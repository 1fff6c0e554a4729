// Measures how many bytes a visitor downloads from a static site.

import { readFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";

import { playOut, says, seat } from "./site.mjs";

/**
 * The total gzipped size of the named files of a site. Each file counts once, as a browser caches
 * it.
 */
export function compressedSize(site, names) {
  const size = (name) => gzipSync(readFileSync(path.join(site.files, name))).length;
  return [...new Set(names)].reduce((sum, name) => sum + size(name), 0);
}

/**
 * The gzipped bytes that a first visit downloads to play a whole game against champion. Downloads
 * for the analysis graph after the game are not counted.
 */
export async function firstGameSize(site) {
  site.host.requests.length = 0;
  let requests;
  await site.visit(async (page) => {
    await seat(page, "White", "champion");
    await says(page, "Your move");
    await playOut(page, () => {
      requests = [...site.host.requests];
      return page.locator(".playable").first().dispatchEvent("click");
    });
  });
  return compressedSize(site, requests);
}
