// The visitor's players: kept in the browser, and loaded into the engine.

/** @import { Roster } from "../roster.js" */
import * as api from "../api.js";
import { Refusal } from "../backend/refusal.js";
import { SOURCE_LIMIT, TOO_LARGE } from "./fetch.js";
import { freeName, withSuffix } from "./names.js";
import { StoredPlayers } from "./storage.js";

export class Players {
  stored = new StoredPlayers();
  /** @type {Map<string, string>} The text that the engine has under each name. */
  #inEngine = new Map();
  /** @type {Map<string, Promise<unknown>>} The engine's last request for each name. */
  #queues = new Map();
  #roster;
  #onLoad;

  /**
   * @param {Roster} roster
   * @param {(name: string) => void} onLoad
   */
  constructor(roster, onLoad) {
    this.#roster = roster;
    this.#onLoad = onLoad;
  }

  /** Gives the engine the players of earlier visits, and from then on those of other tabs. */
  async restore() {
    const players = this.stored.names.flatMap((name) => {
      const text = this.stored.get(name)?.loaded ?? null;
      return text === null ? [] : [{ name, text }];
    });
    await api.restoreBots(players);
    this.#inEngine = new Map(players.map(({ name, text }) => [name, text]));
    await this.#roster.refresh();
    this.stored.addEventListener("change", () => {
      for (const name of new Set([...this.stored.names, ...this.#inEngine.keys()])) {
        if (this.#isOutOfSync(name)) this.#enqueue(name, () => this.#syncEngine(name));
      }
    });
  }

  /** @type {(name: string) => boolean} */
  isTaken = (name) => Boolean(this.stored.get(name) ?? this.#roster.find(name));

  /**
   * Loads the text that is being edited.
   * @param {string} name
   * @returns {Promise<string | null>} why it does not load
   */
  load(name) {
    return this.#enqueue(name, async () => {
      const text = this.stored.get(name)?.text;
      if (text === undefined) return "it has been deleted";
      const { fault } = await this.#upload(new File([text], name));
      if (fault === null) await this.#markLoaded(name, text);
      return fault;
    });
  }

  /**
   * Keeps a file, even one that does not load. Edits that it would replace go under another name.
   * @param {File} file
   * @returns {Promise<{ fault: string | null, setAside: string | null }>}
   */
  add(file) {
    const { name } = file;
    return this.#enqueue(name, async () => {
      const { fault, text } = await this.#upload(file);
      const old = this.stored.get(name);
      let setAside = null;
      if (old?.isEdited && old.text !== text) {
        setAside = freeName(withSuffix(name, "edited"), this.isTaken);
        this.stored.put(setAside, { ...old, loaded: null });
      }
      this.stored.put(name, { text, loaded: old?.loaded ?? null, isEdited: false });
      if (fault === null) await this.#markLoaded(name, text);
      return { fault, setAside };
    });
  }

  /**
   * @param {string} name
   * @param {string} next
   */
  rename(name, next) {
    const player = this.stored.get(name);
    // The browser may lack the room for both.
    this.stored.remove(name);
    if (player) this.stored.put(next, player);
  }

  /** @param {File} file */
  async #upload(file) {
    if (file.size > SOURCE_LIMIT) throw new Refusal(TOO_LARGE);
    return api.addBot(file);
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  async #markLoaded(name, text) {
    this.#inEngine.set(name, text);
    this.stored.update(name, { loaded: text });
    // It may have been renamed or deleted while it loaded.
    await this.#syncEngine(name);
    await this.#roster.refresh();
    this.#onLoad(name);
  }

  /** @param {string} name */
  #isOutOfSync(name) {
    return (this.stored.get(name)?.loaded ?? undefined) !== this.#inEngine.get(name);
  }

  /**
   * Tells the engine of a renaming, a deletion or another tab's work.
   * @param {string} name
   */
  async #syncEngine(name) {
    if (!this.#isOutOfSync(name)) return;
    const text = this.stored.get(name)?.loaded ?? null;
    if (text === null) {
      this.#inEngine.delete(name);
      // Another tab may have been first.
      await api.removeBot(name).catch(() => {});
    } else {
      this.#inEngine.set(name, text);
      await api.restoreBots([{ name, text }]);
    }
    await this.#roster.refresh();
  }

  /**
   * Has the engine do one thing at a time about a name, so that the last one asked for prevails.
   * @template T
   * @param {string} name
   * @param {() => Promise<T>} work
   */
  #enqueue(name, work) {
    const done = (this.#queues.get(name) ?? Promise.resolve()).then(work);
    this.#queues.set(name, Promise.allSettled([done]));
    return done;
  }
}
