// What a visitor downloads from a written site.

import { readFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";

import { playOut, says, seat } from "./site.mjs";

/** The bytes of these files of a site, each compressed as a host would, and cached once it is here. */
export function compressedSize(site, names) {
  const size = (name) => gzipSync(readFileSync(path.join(site.files, name))).length;
  return [...new Set(names)].reduce((sum, name) => sum + size(name), 0);
}

/**
 * The compressed bytes of a first visit, with a whole game against champion. The graph that follows
 * the game is not part of it.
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
