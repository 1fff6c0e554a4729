// Finds the tournaments that are still on the server although their tabs have closed. A tab holds a
// shared Web Lock for each tournament that it follows, and the browser frees a closed tab's locks.

/** @import { SavedTournament } from "../library/storage.js" */
import { isStatic } from "../api.js";
import { idOnServer, savedTournament, savedTournaments } from "./saved.js";

/**
 * The library ids of the tournaments that this tab has followed, or is waiting to adopt.
 * @type {Set<string>}
 */
const known = new Set();

/**
 * Tells the other tabs that this tab follows a tournament, until `ended` resolves.
 * @param {string} key the tournament's id in the library
 * @param {Promise<unknown>} ended
 */
export function claim(key, ended) {
  known.add(key);
  if (!isStatic) navigator.locks.request(key, { mode: "shared" }, () => ended);
}

/**
 * Calls `adopt` with each partly saved tournament on the server, as soon as no tab follows it.
 * @param {(item: SavedTournament) => unknown} adopt
 */
export async function watchForOrphans(adopt) {
  for (const item of await savedTournaments()) {
    if (idOnServer(item) === undefined || known.has(item.id)) continue;
    known.add(item.id);
    navigator.locks.request(item.id, async () => {
      const latest = await savedTournament(item.id);
      if (latest && idOnServer(latest) !== undefined) await adopt(latest);
    });
  }
}
