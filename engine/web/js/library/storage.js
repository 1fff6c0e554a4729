// The library's games and tournaments, as this browser keeps them.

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
 * @typedef {ItemLabel & { kind: "tournament", content: Blob }} SavedTournament
 * @typedef {ItemLabel & { kind: "game", content: import("./games.js").PackedGame }} SavedGame
 * @typedef {SavedGame | SavedTournament} Item
 * @typedef {Item & { format: number, savedAt: number }} StoredItem
 */

/** @type {Map<string, StoredItem>} What the browser has refused to store. It lasts as long as the tab. */
const unsaved = new Map();
/** @type {Promise<IDBDatabase> | undefined} */
let database;
const changes = new EventTarget();
const otherTabs = new BroadcastChannel(DATABASE);

otherTabs.addEventListener("message", () => changes.dispatchEvent(new Event("change")));
addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());

/**
 * Calls `listener` when this tab or another has changed the library.
 * @param {() => void} listener
 */
export const onChange = (listener) => changes.addEventListener("change", listener);

/**
 * Stores an item in place of the one with its id. If the browser refuses, it tells the user.
 * @param {Item & { savedAt?: number }} item
 * @returns {Promise<boolean>} whether it is stored
 */
export async function save(item) {
  const stored = { savedAt: Date.now(), ...item, format: FORMAT };
  try {
    await writeItem(item.id, (store) => store.put(stored));
    unsaved.delete(item.id);
  } catch (error) {
    unsaved.set(item.id, stored);
    const text =
      `This browser did not save “${item.title}”. ` +
      "Download it from the library before you close this tab.";
    notify("library", text, { bad: true, detail: message(error) });
  }
  announceChange();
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
  announceChange();
}

/**
 * Every item that this page can read, the newest first.
 * @returns {Promise<StoredItem[]>}
 */
export async function list() {
  /** @type {StoredItem[]} */
  const stored = await transact("readonly", (store) => store.getAll()).catch(() => []);
  const readable = stored.filter(({ id, format }) => format === FORMAT && !unsaved.has(id));
  return [...readable, ...unsaved.values()].sort((a, b) => b.savedAt - a.savedAt);
}

function announceChange() {
  changes.dispatchEvent(new Event("change"));
  otherTabs.postMessage(null);
}

/**
 * Writes to an id, unless it holds an item of another format.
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
  if (!isOurs(old)) throw new Error("A newer version of this page has stored it.");
}

/**
 * The result of a request, once its transaction is complete.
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
