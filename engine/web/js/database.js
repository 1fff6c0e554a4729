// An IndexedDB database with one store of items. Each item has an `id`, and the number of its
// `format`.

const STORE = "items";

/** @template {{ id: string }} Item */
export class Database {
  /** @type {Promise<IDBDatabase> | undefined} */
  #connection;
  #name;
  #format;
  /** Announces each change to the channels of `onChange`, in this tab and in all other tabs. */
  #changes;

  /**
   * @param {string} name
   * @param {number} format the format that this version of the page reads and writes
   */
  constructor(name, format) {
    this.#name = name;
    this.#format = format;
    this.#changes = new BroadcastChannel(name);
  }

  /**
   * Calls `listener` when this tab or another has tried to change an item. A refused change counts,
   * since the page keeps such a change in memory and shows it.
   * @param {() => void} listener
   */
  onChange(listener) {
    new BroadcastChannel(this.#name).addEventListener("message", listener);
  }

  /**
   * All items, except those in another format.
   * @returns {Promise<Item[]>}
   */
  async getAll() {
    const items = await this.#transact("readonly", (store) => store.getAll());
    return items.filter(({ format }) => format === this.#format);
  }

  /**
   * @param {string} id
   * @returns {Promise<Item | undefined>}
   */
  async get(id) {
    const item = await this.#transact("readonly", (store) => store.get(id));
    return item?.format === this.#format ? item : undefined;
  }

  /**
   * Replaces an item with the result of `edit`, or deletes the item if that result is `undefined`.
   * No other tab can change the item in between. Throws if the stored item has another format, which
   * means that a newer version of the page wrote the item.
   * @param {string} id
   * @param {(old: Item | undefined) => Item | undefined} edit
   */
  async change(id, edit) {
    /** @type {(old: { format: number } | undefined) => boolean} */
    const isOurs = (old) => !old || old.format === this.#format;
    const old = await this.#transact("readwrite", (store) => {
      const request = store.get(id);
      request.onsuccess = () => {
        if (!isOurs(request.result)) return;
        const item = edit(request.result);
        if (item) store.put({ ...item, format: this.#format });
        else store.delete(id);
      };
      return request;
    }).finally(() => this.#changes.postMessage(null));
    if (!isOurs(old)) throw new Error("Only a newer version of this page can change this item.");
  }

  /**
   * Runs one request in a transaction, and returns the result once the transaction commits.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => IDBRequest<T>} work
   * @returns {Promise<T>}
   */
  async #transact(mode, work) {
    const transaction = (await (this.#connection ??= this.#connect())).transaction(STORE, mode);
    const request = work(transaction.objectStore(STORE));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  }

  /** @returns {Promise<IDBDatabase>} */
  #connect() {
    return new Promise((resolve, reject) => {
      const request = indexedDB.open(this.#name);
      request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "id" });
      request.onerror = () => reject(request.error);
      request.onsuccess = () => {
        const connection = request.result;
        connection.onclose = connection.onversionchange = () => {
          connection.close();
          this.#connection = undefined;
        };
        resolve(connection);
      };
    });
  }
}
