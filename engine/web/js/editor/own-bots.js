// Keeps the engine's list of bots in step with the user's own bots in the browser's storage. The
// engine always has a bot's current code, even if that code does not load.

/** @import { Roster } from "../roster.js" */
import * as api from "../api.js";
import { message, sentence } from "../format.js";
import { notify } from "../notices.js";
import { freeName, withSuffix } from "./names.js";
import { StoredBots } from "./storage.js";

/**
 * Callbacks for changes to the engine's bots. Each name is one under which a bot plays.
 * @typedef {object} Listener
 * @property {(name: string) => void} onReloaded called when a known name gets new code
 * @property {(name: string, next: string) => void} onRenamed
 */

export class OwnBots {
  stored = new StoredBots();
  /** @type {Map<string, string | null>} The engine's code under each name, or `null` if unknown. */
  #inEngine = new Map();
  #isPaused = false;
  #roster;
  #listener;

  /**
   * @param {Roster} roster
   * @param {Listener} listener
   */
  constructor(roster, listener) {
    this.#roster = roster;
    this.#listener = listener;
  }

  /** Sends the stored bots to the engine, and from then on each change from any tab. */
  async restore() {
    await this.#roster.refresh();
    await this.sync();
    let names = this.stored.names.join("/");
    this.stored.addEventListener("change", () => {
      const earlier = names;
      names = this.stored.names.join("/");
      if (!this.#isPaused || names !== earlier) this.sync();
    });
  }

  /**
   * While the editor is open, edits of the code are held back, so that typing sends no requests.
   * @param {boolean} isPaused
   */
  setPaused(isPaused) {
    if (this.#isPaused && !isPaused) this.sync();
    this.#isPaused = isPaused;
  }

  /** @type {(name: string) => boolean} */
  isTaken = (name) => Boolean(this.stored.get(name)) || this.#isSites(name);

  /**
   * Whether the site or the server has a bot of its own with this name.
   * @param {string} name
   */
  #isSites(name) {
    return (this.#roster.find(name)?.origin ?? "dropped") !== "dropped";
  }

  /**
   * The name under which one of the user's bots plays. All sites on a host share the stored bots, so
   * this site may have a bot of the same name. The user's bot is then listed as in `t34-yours.js`.
   * @param {string} name
   */
  playingName(name) {
    return this.#isSites(name) ? freeName(withSuffix(name, "yours"), this.isTaken) : name;
  }

  /**
   * Tests whether some code loads as the bot `name`. Call `sync` afterwards.
   * @param {string} name
   * @param {Blob} source
   */
  tryLoading(name, source) {
    return api.changeBots(async () => {
      const playingName = this.playingName(name);
      const upload = await api.addBot(new File([source], playingName));
      if (upload.fault === null) this.#inEngine.set(playingName, null);
      return upload;
    });
  }

  /** Sends the changed bots to the engine. No game starts or continues before they have arrived. */
  sync() {
    return api.changeBots(async () => {
      const { stored } = this;
      const wanted = new Map(
        stored.names.map((it) => [this.playingName(it), stored.get(it)?.text]),
      );
      const names = new Set([...wanted.keys(), ...this.#inEngine.keys()]);
      const changed = [...names].filter((name) => wanted.get(name) !== this.#inEngine.get(name));
      const reloaded = changed.filter((name) => wanted.has(name) && this.#inEngine.has(name));
      const renamed = this.#unsentRenamings();
      await Promise.all(changed.map((name) => this.#send(name, wanted.get(name))));
      if (changed.length > 0) await this.#roster.refresh();
      reloaded.forEach((name) => this.#listener.onReloaded(name));
      renamed.forEach(([name, next]) => this.#listener.onRenamed(name, next));
    });
  }

  /** The former and the new name of each bot that the engine has only under its former name. */
  #unsentRenamings() {
    return this.stored.names.flatMap((it) => {
      const formerName = this.stored.get(it)?.formerName;
      if (!formerName) return [];
      const [name, next] = [this.playingName(formerName), this.playingName(it)];
      return this.#inEngine.has(name) && !this.#inEngine.has(next) ? [[name, next]] : [];
    });
  }

  /**
   * @param {string} name
   * @param {string | undefined} text `undefined` for a bot that was deleted or renamed
   */
  async #send(name, text) {
    try {
      if (text === undefined) await api.removeBot(name);
      else await api.putBot(name, text);
    } catch (error) {
      if (api.isConnectionError(error)) throw error;
      notify(name, `${name} cannot play here. ${sentence(message(error))}`, { bad: true });
      await api.removeBot(name);
    }
    if (text === undefined) this.#inEngine.delete(name);
    else this.#inEngine.set(name, text);
  }
}
