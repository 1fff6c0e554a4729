// The visitor's players, as this browser keeps them.

/** Each player has a key of its own, so that a tab writes only the one that it changes. */
const PREFIX = "reversi.player.";
const FORMAT = 1;

/**
 * @typedef {object} StoredPlayer
 * @property {string} text what is being edited
 * @property {string | null} loaded the last text that loaded, which is the one that plays
 * @property {boolean} isEdited whether the text was written on the page, and may exist nowhere else
 */

/** Tells its listeners of each `change`, be it this tab's or another's. */
export class StoredPlayers extends EventTarget {
  /** @type {Map<string, StoredPlayer | null>} `null` is in another format, and is left alone. */
  #stored = readAll();
  /** @type {Map<string, StoredPlayer>} What the browser has refused to store. */
  #unsaved = new Map();

  constructor() {
    super();
    const reread = () => {
      this.#stored = readAll();
      this.#changed();
    };
    addEventListener("storage", ({ key }) => (key === null || key.startsWith(PREFIX)) && reread());
    // A page that the Back button revives has missed those events.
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
    if (this.#stored.get(name) !== null && write(name, player)) {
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
  try {
    const { format, text, loaded, isEdited } = JSON.parse(localStorage.getItem(key) ?? "");
    return format === FORMAT && typeof text === "string" ? { text, loaded, isEdited } : null;
  } catch {
    return null;
  }
}

/**
 * Says whether the browser has stored it.
 * @param {string} name
 * @param {StoredPlayer} player
 */
function write(name, player) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify({ format: FORMAT, ...player }));
    return true;
  } catch {
    return false;
  }
}
