// JSON values in `sessionStorage` and `localStorage`, which survive a reload. The page still works
// if the browser refuses to store them.

/**
 * @template T
 * @param {() => Storage} storage
 * @param {string} key
 */
function slot(storage, key) {
  return {
    /** @returns {T | null} */
    read() {
      try {
        return JSON.parse(storage().getItem(key) ?? "null");
      } catch {
        return null;
      }
    },
    /**
     * Returns whether the browser stored the value. The storage may be full or blocked.
     * @param {T} value
     */
    write(value) {
      try {
        storage().setItem(key, JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
  };
}

/**
 * @template T
 * @typedef {ReturnType<typeof slot<T>>} Slot
 */

/**
 * A storage slot private to this browser tab, so that each tab has its own game. The key includes
 * the URL's path, which differs for each site and for each run of the server.
 * @type {<T>(name: string) => Slot<T>}
 */
export const forTab = (name) => slot(() => sessionStorage, location.pathname + name);

/**
 * A storage slot that all tabs share, and that outlasts them.
 * @type {<T>(key: string) => Slot<T>}
 */
export const forBrowser = (key) => slot(() => localStorage, key);
