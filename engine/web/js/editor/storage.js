// Stores the user's players in the browser's `localStorage`.

import { forBrowser } from "../store.js";

/** Each player has its own storage key, so that one tab never overwrites another tab's players. */
const PREFIX = "reversi.player.";
const FORMAT = 1;

/**
 * @typedef {object} StoredPlayer
 * @property {string} text the current source code
 * @property {string | null} loaded the last source code that loaded without an error. Games use
 *   this version.
 * @property {boolean} isEdited whether the code was edited on the page, and so may have no other
 *   copy
 */

/** The stored players. Fires a `change` event when this tab or another tab changes a player. */
export class StoredPlayers extends EventTarget {
  /**
   * The players in `localStorage`, by name. `null` marks an entry in an unknown format, which is
   * never overwritten.
   * @type {Map<string, StoredPlayer | null>}
   */
  #stored = readAll();
  /** @type {Map<string, StoredPlayer>} The players that the browser refused to store. */
  #unsaved = new Map();

  constructor() {
    super();
    const reread = () => {
      this.#stored = readAll();
      this.#changed();
    };
    addEventListener("storage", ({ key }) => (key === null || key.startsWith(PREFIX)) && reread());
    // A page restored from the back/forward cache has missed any `storage` events, so read again.
    addEventListener("pageshow", ({ persisted }) => persisted && reread());
    addEventListener("beforeunload", (event) => this.#unsaved.size > 0 && event.preventDefault());
  }

  get names() {
    const names = new Set([...this.#stored.keys(), ...this.#unsaved.keys()]);
    return [...names].filter((name) => this.get(name)).sort((a, b) => a.localeCompare(b));
  }

  /** @param {string} name */
  get(name) {
    return this.#unsaved.get(name) ?? this.#stored.get(name) ?? undefined;
  }

  /** @param {string} name */
  isSaved(name) {
    return !this.#unsaved.has(name);
  }

  /**
   * @param {string} name
   * @param {StoredPlayer} player
   */
  put(name, player) {
    const slot = forBrowser(PREFIX + name);
    if (this.#stored.get(name) !== null && slot.write({ format: FORMAT, ...player })) {
      this.#stored.set(name, player);
      this.#unsaved.delete(name);
    } else {
      this.#unsaved.set(name, player);
    }
    this.#changed();
  }

  /**
   * @param {string} name
   * @param {Partial<StoredPlayer>} changes
   */
  update(name, changes) {
    const player = this.get(name);
    if (player) this.put(name, { ...player, ...changes });
  }

  /** @param {string} name */
  remove(name) {
    if (this.#stored.get(name)) {
      localStorage.removeItem(PREFIX + name);
      this.#stored.delete(name);
    }
    this.#unsaved.delete(name);
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}

/** @returns {Map<string, StoredPlayer | null>} */
function readAll() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return new Map(keys.map((key) => [key.slice(PREFIX.length), read(key)]));
  } catch {
    return new Map();
  }
}

/**
 * @param {string} key
 * @returns {StoredPlayer | null}
 */
function read(key) {
  const { format, text, loaded, isEdited } = forBrowser(key).read() ?? {};
  return format === FORMAT && typeof text === "string" ? { text, loaded, isEdited } : null;
}
