// Stores the library's games and tournaments in the browser's IndexedDB.

import { message } from "../format.js";
import { notify } from "../notices.js";

const [DATABASE, STORE] = ["reversi.library", "items"];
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
 * @typedef {Item & { format: number, savedAt: number }} StoredItem
 */

/**
 * The items that the browser refused to store, by id. They are held in memory until the tab closes.
 * @type {Map<string, StoredItem>}
 */
const unsaved = new Map();
/** @type {Promise<IDBDatabase> | undefined} */
let database;
/** Announces each change to the channels of `onChange`, in this tab and in all other tabs. */
const changes = new BroadcastChannel(DATABASE);

addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());

/**
 * Calls `listener` when this tab or another has changed the library.
 * @param {() => void} listener
 */
export const onChange = (listener) =>
  new BroadcastChannel(DATABASE).addEventListener("message", listener);

/**
 * Stores an item, replacing any item with the same id. If the browser refuses, the user is told.
 * @param {Item & { savedAt?: number }} item
 * @returns {Promise<boolean>} whether the browser stored the item
 */
export async function save(item) {
  const stored = { savedAt: Date.now(), ...item, format: FORMAT };
  try {
    await writeItem(item.id, (store) => store.put(stored));
    unsaved.delete(item.id);
  } catch (error) {
    unsaved.set(item.id, stored);
    const text =
      `This browser could not save “${item.title}”. ` +
      "Download it from the library before you close this tab.";
    notify("library", text, { bad: true, detail: message(error) });
  }
  changes.postMessage(null);
  return !unsaved.has(item.id);
}

/** @param {string} id */
export async function remove(id) {
  const wasUnsaved = unsaved.delete(id);
  try {
    await writeItem(id, (store) => store.delete(id));
  } catch (error) {
    if (!wasUnsaved) throw error;
  }
  changes.postMessage(null);
}

/**
 * Lists the library's items, newest first. Items stored in another format are skipped.
 * @returns {Promise<StoredItem[]>}
 */
export async function list() {
  /** @type {StoredItem[]} */
  const stored = await transact("readonly", (store) => store.getAll()).catch(() => []);
  const readable = stored.filter(({ id, format }) => format === FORMAT && !unsaved.has(id));
  return [...readable, ...unsaved.values()].sort((a, b) => b.savedAt - a.savedAt);
}

/**
 * Calls `write` to change the item with this id. Throws instead if the stored item has another
 * format, which means that a newer version of the page wrote the item.
 * @param {string} id
 * @param {(store: IDBObjectStore) => void} write
 */
async function writeItem(id, write) {
  /** @type {(old: StoredItem | undefined) => boolean} */
  const isOurs = (old) => !old || old.format === FORMAT;
  const old = await transact("readwrite", (store) => {
    const request = store.get(id);
    request.onsuccess = () => isOurs(request.result) && write(store);
    return request;
  });
  if (!isOurs(old)) throw new Error("Only a newer version of this page can change this item.");
}

/**
 * Runs one IndexedDB request in a transaction, and returns the result once the transaction commits.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<T>} work
 * @returns {Promise<T>}
 */
async function transact(mode, work) {
  const transaction = (await (database ??= connect())).transaction(STORE, mode);
  const request = work(transaction.objectStore(STORE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @returns {Promise<IDBDatabase>} */
function connect() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "id" });
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      const connection = request.result;
      connection.onclose = connection.onversionchange = () => {
        connection.close();
        database = undefined;
      };
      resolve(connection);
    };
  });
}
