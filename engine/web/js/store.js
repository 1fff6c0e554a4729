// What outlasts a reload. The page works without it, where a browser refuses to store.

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
        // It is forgotten at the next reload.
      }
    },
  };
}

/**
 * @template T
 * @typedef {ReturnType<typeof slot<T>>} Slot
 */

/**
 * Kept for this tab and this site or run of the server, so that each tab has a game of its own.
 * @type {<T>(name: string) => Slot<T>}
 */
export const forTab = (name) => slot(() => sessionStorage, location.pathname + name);

/** @type {<T>(name: string) => Slot<T>} */
export const preference = (name) => slot(() => localStorage, `reversi.${name}`);
