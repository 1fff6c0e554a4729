// One tournament in the engine, followed to its end and kept in the library.

/** @import { Entry, Report } from "../types.js" */
import * as api from "../api.js";
import { settings } from "../backend/settings.js";
import { message } from "../format.js";
import * as storage from "../library/storage.js";
import { fileNameOf, titleOf } from "./names.js";
import { retry } from "./retry.js";
import { Throttle } from "./throttle.js";

/** The seconds for which the server plays on while the page stalls. */
const PATIENCE_SECONDS = 600;
/** The most games that are kept before the end. From a server, each copy is a download. */
const MAX_PARTIAL_GAMES = settings ? 20_000 : 1000;
const SAVE_INTERVAL_MS = 2000;
/** No request is given up: a tournament whose number never arrived could not be stopped. */
const { signal } = new AbortController();

/**
 * What finds a run again after a reload.
 * @typedef {object} Bookmark
 * @property {number} id its number in the engine
 * @property {string} key its id in the library
 * @property {boolean} isKept whether the library has been given all of it
 * @property {Report["faults"]} [faults] which its record lacks
 */

/** Tells its listeners of each `change`. */
export class Run extends EventTarget {
  /** @type {string | null} Why the engine is not answering. */
  lastError = null;
  isStopped = false;
  #isKept;
  /** @type {Blob | undefined} The whole record. */
  #record;
  #saveThrottle = new Throttle(SAVE_INTERVAL_MS);
  /** @type {Promise<unknown>} */
  #lastSave = Promise.resolve();

  /**
   * @param {Bookmark} bookmark
   * @param {Report} report
   * @param {Blob} [record]
   */
  constructor({ id, key, isKept, faults = [] }, report, record) {
    super();
    this.id = id;
    this.key = key;
    this.report = report.faults.length > 0 ? report : { ...report, faults };
    this.#isKept = isKept;
    this.#record = record;
  }

  /** @param {Entry} entry */
  static async start(entry) {
    const { id } = await api.startTournament({ ...entry, patience: PATIENCE_SECONDS }, signal);
    const key = crypto.getRandomValues(new Uint32Array(3)).join("-");
    return Run.find({ id, key, isKept: false });
  }

  /**
   * @param {Blob} record
   * @param {Omit<Bookmark, "id">} place in the library
   */
  static async open(record, place) {
    const { id } = await api.openRecord(record, signal);
    return Run.find({ ...place, id }, record);
  }

  /**
   * @param {Bookmark} bookmark
   * @param {Blob} [record]
   */
  static async find(bookmark, record) {
    return new Run(bookmark, await retry(() => api.report(bookmark.id, signal), signal), record);
  }

  /** @returns {Bookmark} */
  get bookmark() {
    return { id: this.id, key: this.key, isKept: this.#isKept, faults: this.report.faults };
  }

  /** The record of a run that has ended. */
  async record() {
    return (this.#record ??= await this.#request(() => api.record(this.id)));
  }

  /** Keeps a run that was over by its first report, so that it is never on show and unkept. */
  async saveIfFinished() {
    if (!this.report.running) await this.#saveComplete(this.report);
    return this;
  }

  /** The engine paces this loop. */
  async follow() {
    while (this.report.running) {
      this.#savePartial();
      try {
        const report = await this.#request(() => api.report(this.id, signal));
        if (!report.running) await this.#saveComplete(report);
        this.report = report;
      } catch (refusal) {
        this.report = { ...this.report, running: false, failure: message(refusal) };
      }
      this.lastError = null;
      this.dispatchEvent(new Event("change"));
    }
  }

  async stop() {
    if (!this.report.running) return;
    this.isStopped = true;
    await this.#request(() => api.stopTournament(this.id));
  }

  #savePartial() {
    const { report } = this;
    if (report.played === 0 || report.played > MAX_PARTIAL_GAMES) return;
    this.#saveThrottle.run(() => {
      const saving = api.record(this.id).then((record) => this.#save(report, record));
      // The next copy makes up for one that fails.
      return (this.#lastSave = saving.catch(() => {}));
    });
  }

  /** @param {Report} report */
  async #saveComplete(report) {
    if (this.#isKept || report.played === 0) return;
    // A part must not arrive after the whole.
    await this.#lastSave;
    await this.#save(report, await this.record());
    this.#isKept = true;
  }

  /**
   * @param {Report} report
   * @param {Blob} content
   */
  #save(report, content) {
    const label = { title: titleOf(report), detail: report.extent, fileName: fileNameOf(report) };
    return storage.save({ id: this.key, kind: "tournament", ...label, content });
  }

  /**
   * @template T
   * @param {() => Promise<T>} request
   */
  #request(request) {
    return retry(request, signal, (error) => {
      this.lastError = message(error);
      this.dispatchEvent(new Event("change"));
    });
  }
}
