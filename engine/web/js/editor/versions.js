// Stores the versions of the user's bots in the browser's IndexedDB. Each test keeps a version.

/** @import { LadderRating } from "../types.js" */
import { Database } from "../database.js";
import { message } from "../format.js";
import { notify } from "../notices.js";

const NAME = "reversi.versions";
const FORMAT = 1;

/**
 * @typedef {object} Version
 * @property {number} number counted from 1
 * @property {string} text the source code
 * @property {number} savedAt in milliseconds since 1970
 * @property {{ passed: boolean, points: number, games: number }} [test] the result of its test
 * @property {boolean} [canPlay] whether the version plays well enough to be an opponent: it loads,
 *   and neither hangs nor forfeits most of its games
 * @property {Pick<LadderRating, "rating" | "rating_low" | "rating_high" | "games">} [rating]
 */

/** @type {Database<{ id: string, versions: Version[] }>} Each item's id is a bot's name. */
const database = new Database(NAME, FORMAT);
/**
 * The versions of each bot for which the browser refused to store a change. They are held in memory
 * until the tab closes.
 * @type {Map<string, Version[]>}
 */
const unsaved = new Map();
/** Announces each change to the channels of `onChange`, in this tab and in all other tabs. */
const changes = new BroadcastChannel(NAME);

/**
 * Calls `listener` when this tab or another has changed a bot's versions.
 * @param {() => void} listener
 */
export const onChange = (listener) =>
  new BroadcastChannel(NAME).addEventListener("message", listener);

/**
 * A bot's versions, oldest first.
 * @param {string} name
 */
export const list = async (name) =>
  unsaved.get(name) ?? (await database.get(name).catch(() => undefined))?.versions ?? [];

/**
 * Keeps `text` as a bot's latest version, unless it already is. Returns all the bot's versions.
 * @param {string} name
 * @param {string} text
 */
export const keep = (name, text) =>
  change(name, (all) => (all.at(-1)?.text === text ? all : withNew(all, text)));

/**
 * Makes sure that some version of a bot has `text`, before that code is replaced. Returns the number
 * of that version.
 * @param {string} name
 * @param {string} text
 */
export async function rescue(name, text) {
  const hasText = (/** @type {Version} */ it) => it.text === text;
  const versions = await change(name, (all) => (all.some(hasText) ? all : withNew(all, text)));
  return versions.findLastIndex(hasText) + 1;
}

/**
 * Stores what a test has found out about a version.
 * @param {string} name
 * @param {Version} version
 * @param {Partial<Version>} findings
 */
export function annotate(name, { number, text }, findings) {
  const isThat = (/** @type {Version} */ it) => it.number === number && it.text === text;
  return change(name, (all) => all.map((it) => (isThat(it) ? { ...it, ...findings } : it)));
}

/**
 * @param {string} name
 * @param {string} next
 */
export async function rename(name, next) {
  const versions = await list(name);
  await change(next, () => versions);
  // If the browser has refused the copy, the stored versions stay under the old name.
  if (!unsaved.has(next)) await removeAll(name);
}

/** @param {string} name */
export const removeAll = (name) => change(name, () => []);

/** @type {(all: Version[], text: string) => Version[]} */
const withNew = (all, text) => [...all, { number: all.length + 1, text, savedAt: Date.now() }];

/**
 * Replaces a bot's versions with the result of `edit`, and returns that result.
 * @param {string} name
 * @param {(all: Version[]) => Version[]} edit
 */
async function change(name, edit) {
  /** @type {Version[]} */
  let versions = [];
  try {
    await database.change(name, (old) => {
      versions = edit(unsaved.get(name) ?? old?.versions ?? []);
      return versions.length > 0 ? { id: name, versions } : undefined;
    });
    unsaved.delete(name);
  } catch (error) {
    versions = edit(await list(name));
    if (!unsaved.has(name) && versions.length > 0) {
      const text = `This browser could not save the versions of ${name}. They will be lost when you close this tab.`;
      notify("versions", text, { bad: true, detail: message(error) });
    }
    unsaved.set(name, versions);
  }
  changes.postMessage(null);
  return versions;
}
