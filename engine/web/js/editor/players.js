// The visitor's players: kept in the browser, and loaded into the engine.

/** @import { Roster } from "../roster.js" */
import * as api from "../api.js";
import { Refusal } from "../backend/refusal.js";
import { SOURCE_LIMIT, TOO_LARGE } from "./address.js";
import { KeptPlayers } from "./kept.js";
import { freeName, withSuffix } from "./names.js";

export class Players {
  kept = new KeptPlayers();
  /** @type {Map<string, string>} The text that the engine has under each name. */
  #entered = new Map();
  /** @type {Map<string, Promise<unknown>>} The engine's last request for each name. */
  #turns = new Map();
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
    const players = this.kept.names.flatMap((name) => {
      const text = this.kept.get(name)?.loaded ?? null;
      return text === null ? [] : [{ name, text }];
    });
    await api.restoreBots(players);
    this.#entered = new Map(players.map(({ name, text }) => [name, text]));
    await this.#roster.refresh();
    this.kept.addEventListener("change", () => {
      for (const name of new Set([...this.kept.names, ...this.#entered.keys()])) {
        if (this.#isBehind(name)) this.#inTurn(name, () => this.#catchUp(name));
      }
    });
  }

  /** @type {(name: string) => boolean} */
  isTaken = (name) => Boolean(this.kept.get(name) ?? this.#roster.find(name));

  /**
   * Loads the text that is being edited.
   * @param {string} name
   * @returns {Promise<string | null>} why it does not load
   */
  load(name) {
    return this.#inTurn(name, async () => {
      const text = this.kept.get(name)?.text;
      if (text === undefined) return "it has been deleted";
      const { fault } = await this.#enter(new File([text], name));
      if (fault === null) await this.#loaded(name, text);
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
    return this.#inTurn(name, async () => {
      const { fault, text } = await this.#enter(file);
      const old = this.kept.get(name);
      let setAside = null;
      if (old?.isEdited && old.text !== text) {
        setAside = freeName(withSuffix(name, "edited"), this.isTaken);
        this.kept.put(setAside, { ...old, loaded: null });
      }
      this.kept.put(name, { text, loaded: old?.loaded ?? null, isEdited: false });
      if (fault === null) await this.#loaded(name, text);
      return { fault, setAside };
    });
  }

  /**
   * @param {string} name
   * @param {string} next
   */
  rename(name, next) {
    const player = this.kept.get(name);
    // The browser may lack the room for both.
    this.kept.remove(name);
    if (player) this.kept.put(next, player);
  }

  /** @param {File} file */
  async #enter(file) {
    if (file.size > SOURCE_LIMIT) throw new Refusal(TOO_LARGE);
    return api.addBot(file);
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  async #loaded(name, text) {
    this.#entered.set(name, text);
    this.kept.amend(name, { loaded: text });
    // It may have been renamed or deleted while it loaded.
    await this.#catchUp(name);
    await this.#roster.refresh();
    this.#onLoad(name);
  }

  /** @param {string} name */
  #isBehind(name) {
    return (this.kept.get(name)?.loaded ?? undefined) !== this.#entered.get(name);
  }

  /**
   * Tells the engine of a renaming, a deletion or another tab's work.
   * @param {string} name
   */
  async #catchUp(name) {
    if (!this.#isBehind(name)) return;
    const text = this.kept.get(name)?.loaded ?? null;
    if (text === null) {
      this.#entered.delete(name);
      // Another tab may have been first.
      await api.removeBot(name).catch(() => {});
    } else {
      this.#entered.set(name, text);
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
  #inTurn(name, work) {
    const done = (this.#turns.get(name) ?? Promise.resolve()).then(work);
    this.#turns.set(name, Promise.allSettled([done]));
    return done;
  }
}
