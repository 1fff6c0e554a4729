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
    /** @param {T} value */
    write(value) {
      try {
        storage().setItem(key, JSON.stringify(value));
      } catch {
        // Storage is full or blocked, so the value is lost at the next reload.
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

/** @type {<T>(name: string) => Slot<T>} */
export const preference = (name) => slot(() => localStorage, `reversi.${name}`);
