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

/** @typedef {(all: Version[]) => Version[]} Edit */

/** @type {Database<{ id: string, versions: Version[] }>} Each item's id is a bot's name. */
const database = new Database(NAME, FORMAT);
/**
 * For each bot, the edits that the browser has refused to store. They are tried again with the next
 * edit, on top of the stored versions, so that a passing failure loses nothing.
 * @type {Map<string, Edit[]>}
 */
const unsaved = new Map();
/** @type {Promise<Version[]>} Resolves when every change so far has been tried. */
let queue = Promise.resolve([]);

addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());

/**
 * Calls `listener` when this tab or another has changed a bot's versions.
 * @param {() => void} listener
 */
export const onChange = (listener) => database.onChange(listener);

/**
 * A bot's versions, oldest first.
 * @param {string} name
 */
export const list = async (name) =>
  withEdits(name, await database.get(name).catch(() => undefined));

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
  const stored = await database.get(name).catch((cause) => {
    throw new Error("the browser cannot read the bot’s versions, so it keeps its name", { cause });
  });
  const versions = withEdits(name, stored);
  await change(next, () => versions);
  // If the browser has refused the copy, the stored versions stay under the old name.
  if (!unsaved.has(next)) await removeAll(name);
}

/** @param {string} name */
export const removeAll = (name) => change(name, () => []);

/** @type {(all: Version[], text: string) => Version[]} */
const withNew = (all, text) => [...all, { number: all.length + 1, text, savedAt: Date.now() }];

/**
 * A bot's stored versions, after the edits that have not been stored.
 * @type {(name: string, stored: { versions: Version[] } | undefined) => Version[]}
 */
const withEdits = (name, stored) =>
  (unsaved.get(name) ?? []).reduce((all, edit) => edit(all), stored?.versions ?? []);

/**
 * Replaces a bot's versions with the result of `edit`, and returns that result.
 * @param {string} name
 * @param {Edit} edit
 * @returns {Promise<Version[]>}
 */
const change = (name, edit) => (queue = queue.then(() => store(name, edit)));

/**
 * @param {string} name
 * @param {Edit} edit
 */
async function store(name, edit) {
  /** @type {Version[]} */
  let versions = [];
  try {
    await database.change(name, (old) => {
      versions = edit(withEdits(name, old));
      return versions.length > 0 ? { id: name, versions } : undefined;
    });
    unsaved.delete(name);
  } catch (error) {
    const text =
      `This browser could not save the latest version of ${name}. ` +
      "Restore and download any version that you need before you close this tab.";
    if (!unsaved.has(name)) notify("versions", text, { bad: true, detail: message(error) });
    unsaved.set(name, [...(unsaved.get(name) ?? []), edit]);
    versions = await list(name);
  }
  return versions;
}
