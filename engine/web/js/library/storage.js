// Stores the library's games and tournaments in the browser's IndexedDB.

import { Database } from "../database.js";
import { message } from "../format.js";
import { notify } from "../notices.js";

const NAME = "reversi.library";
const FORMAT = 1;

/**
 * @typedef {object} ItemLabel
 * @property {string} id
 * @property {string} title
 * @property {string} detail
 * @property {string} fileName
 */

/**
 * Marks a record that was saved while its tournament was still being played.
 * @typedef {object} Part
 * @property {number} games how many games the record has
 * @property {{ server: string, id: number }} [source] the path of the server that plays the
 *   tournament, and the tournament's id there
 */

/**
 * @typedef {ItemLabel & { kind: "tournament", content: Blob, partial?: Part }} SavedTournament
 * @typedef {ItemLabel & { kind: "game", content: import("./games.js").PackedGame }} SavedGame
 * @typedef {SavedGame | SavedTournament} Item
 * @typedef {Item & { savedAt: number }} StoredItem
 */

/**
 * The items that the browser refused to store, by id. They are held in memory until the tab closes.
 * @type {Map<string, StoredItem>}
 */
const unsaved = new Map();
/** @type {Database<StoredItem>} */
const database = new Database(NAME, FORMAT);

addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());

/**
 * Calls `listener` when this tab or another has changed the library.
 * @param {() => void} listener
 */
export const onChange = (listener) => database.onChange(listener);

/**
 * Stores an item, replacing any item with the same id. If the browser refuses, the user is told.
 * @param {Item & { savedAt?: number }} item
 * @returns {Promise<boolean>} whether the browser stored the item
 */
export async function save(item) {
  const stored = { savedAt: Date.now(), ...item };
  try {
    await database.change(item.id, () => stored);
    unsaved.delete(item.id);
  } catch (error) {
    unsaved.set(item.id, stored);
    const text =
      `This browser could not save “${item.title}”. ` +
      "Download it from the library before you close this tab.";
    notify("library", text, { bad: true, detail: message(error) });
  }
  return !unsaved.has(item.id);
}

/** @param {string} id */
export async function remove(id) {
  const wasUnsaved = unsaved.delete(id);
  try {
    await database.change(id, () => undefined);
  } catch (error) {
    if (!wasUnsaved) throw error;
  }
}

/**
 * Lists the library's items, newest first. Items stored in another format are skipped.
 * @returns {Promise<StoredItem[]>}
 */
export async function list() {
  const stored = (await database.getAll().catch(() => [])).filter(({ id }) => !unsaved.has(id));
  return [...stored, ...unsaved.values()].sort((a, b) => b.savedAt - a.savedAt);
}
