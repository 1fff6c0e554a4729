// Keeps the engine's loaded bots in step with the user's own bots in the browser's storage.

/** @import { Roster } from "../roster.js" */
import * as api from "../api.js";
import { RefusedError } from "../backend/errors.js";
import { SOURCE_LIMIT, TOO_LARGE } from "./fetch.js";
import { freeName, withSuffix } from "./names.js";
import { StoredBots } from "./storage.js";

export class OwnBots {
  stored = new StoredBots();
  /**
   * The source code that the engine has loaded for each bot, by name.
   * @type {Map<string, string>}
   */
  #inEngine = new Map();
  /**
   * For each bot's name, the last queued request to the engine.
   * @type {Map<string, Promise<unknown>>}
   */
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

  /**
   * Sends the stored bots to the engine, and from then on sends each change, including changes
   * made in other tabs.
   */
  async restore() {
    const bots = this.stored.names.flatMap((name) => {
      const text = this.stored.get(name)?.loaded ?? null;
      return text === null ? [] : [{ name, text }];
    });
    await api.restoreBots(bots);
    this.#inEngine = new Map(bots.map(({ name, text }) => [name, text]));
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
   * Loads a bot's current code into the engine.
   * @param {string} name
   * @returns {Promise<string | null>} the load error, or `null` on success
   */
  load(name) {
    return this.#enqueue(name, async () => {
      const text = this.stored.get(name)?.text;
      if (text === undefined) return "the bot has been deleted";
      const { fault } = await this.#upload(new File([text], name));
      if (fault === null) await this.#markLoaded(name, text);
      return fault;
    });
  }

  /**
   * Stores and loads a file. The file is stored even if it fails to load. If the file would
   * overwrite code that the user edited on the page, that code is saved under the name `setAside`.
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
    const bot = this.stored.get(name);
    // Remove the old entry first, since the browser's storage may not have room for two copies.
    this.stored.remove(name);
    if (bot) this.stored.put(next, bot);
  }

  /** @param {File} file */
  async #upload(file) {
    if (file.size > SOURCE_LIMIT) throw new RefusedError(TOO_LARGE);
    return api.addBot(file);
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  async #markLoaded(name, text) {
    this.#inEngine.set(name, text);
    this.stored.update(name, { loaded: text });
    // The user may have renamed or deleted the bot while the bot was loading.
    await this.#syncEngine(name);
    await this.#roster.refresh();
    this.#onLoad(name);
  }

  /** @param {string} name */
  #isOutOfSync(name) {
    return (this.stored.get(name)?.loaded ?? undefined) !== this.#inEngine.get(name);
  }

  /**
   * Updates the engine's copy of a bot after a rename, a deletion or a change in another tab.
   * @param {string} name
   */
  async #syncEngine(name) {
    if (!this.#isOutOfSync(name)) return;
    const text = this.stored.get(name)?.loaded ?? null;
    if (text === null) {
      this.#inEngine.delete(name);
      // Ignore a failure, since another tab may already have removed the bot.
      await api.removeBot(name).catch(() => {});
    } else {
      this.#inEngine.set(name, text);
      await api.restoreBots([{ name, text }]);
    }
    await this.#roster.refresh();
  }

  /**
   * Queues `work` behind the earlier requests for the same bot, so that the latest request wins.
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
