// Stores the user's bots in the browser's `localStorage`.

/** @import { Slot } from "../store.js" */
import { forBrowser, forTab } from "../store.js";

/** Each bot has its own storage key, so that one tab never overwrites another tab's bots. */
const PREFIX = "reversi.player.";
const FORMAT = 1;

/** @type {Slot<string>} The file that this tab's editor shows, as its list of files names it. */
export const lastOpened = forTab("editor");

/**
 * @typedef {object} StoredBot
 * @property {string} text the current source code
 * @property {string} [formerName] the bot's name before its last renaming, by which another tab
 *   finds the bot again
 * @property {string | null} [loaded] earlier code, which the second release stored here. The editor
 *   moves that code to the bot's versions.
 */

/** The stored bots. Fires a `change` event when this tab or another tab changes a bot. */
export class StoredBots extends EventTarget {
  /**
   * The bots in `localStorage`, by name. `null` marks an entry in an unknown format, which is
   * never overwritten.
   * @type {Map<string, StoredBot | null>}
   */
  #stored = readAll();
  /** @type {Map<string, StoredBot>} The bots that the browser refused to store. */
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
   * @param {StoredBot} bot
   */
  put(name, bot) {
    const slot = forBrowser(PREFIX + name);
    if (this.#stored.get(name) !== null && slot.write({ format: FORMAT, ...bot })) {
      this.#stored.set(name, bot);
      this.#unsaved.delete(name);
    } else {
      this.#unsaved.set(name, bot);
    }
    this.#changed();
  }

  /**
   * @param {string} name
   * @param {Partial<StoredBot>} changes
   */
  update(name, changes) {
    const bot = this.get(name);
    if (bot) this.put(name, { ...bot, ...changes });
  }

  /**
   * @param {string} name
   * @param {string} next
   */
  rename(name, next) {
    const old = this.get(name);
    if (!old) return;
    // The new entry is written first, so that another tab never finds the bot missing.
    const bot = { ...old, formerName: name };
    this.put(next, bot);
    this.remove(name);
    // The browser's storage may have had no room for both entries.
    if (!this.isSaved(next)) this.put(next, bot);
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

/** @returns {Map<string, StoredBot | null>} */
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
 * @returns {StoredBot | null}
 */
function read(key) {
  const { format, text, formerName, loaded } = forBrowser(key).read() ?? {};
  return format === FORMAT && typeof text === "string" ? { text, formerName, loaded } : null;
}
