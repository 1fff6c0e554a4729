// Tracks one tournament in the engine: polls for its progress, and saves its record to the library.

/** @import { NewTournament, TournamentReport } from "../types.js" */
import * as api from "../api.js";
import { message } from "../format.js";
import * as storage from "../library/storage.js";
import { fileNameOf, titleOf } from "./names.js";
import { retry } from "./retry.js";
import { Throttle } from "./throttle.js";

/** How long the server continues a tournament after the page stops polling for progress. */
const PATIENCE_SECONDS = 600;
/**
 * A running tournament is saved to the library only while it has at most this many games. The limit
 * is lower under `serve`, where each save downloads the whole record.
 */
const MAX_PARTIAL_GAMES = api.isStatic ? 20_000 : 1000;
const SAVE_INTERVAL_MS = 2000;
/**
 * A signal that never aborts. If the request that starts a tournament were aborted, the page would
 * not learn the tournament's id and could not stop the tournament.
 */
const { signal } = new AbortController();

/**
 * The data needed to find a tournament again after a reload.
 * @typedef {object} Bookmark
 * @property {number} id the tournament's id in the engine
 * @property {string} key the tournament's id in the library
 * @property {boolean} isKept whether the complete record has been saved to the library
 * @property {TournamentReport["faults"]} [faults] the details of the bots' errors, which the
 *   record does not store
 */

/**
 * A running or finished tournament. Fires a `change` event after each new report or failed request.
 */
export class Run extends EventTarget {
  /** @type {string | null} The error from the last request, while that request is being retried. */
  lastError = null;
  isStopped = false;
  #isKept;
  /** @type {Blob | undefined} The complete record, once it has been fetched. */
  #record;
  #saveThrottle = new Throttle(SAVE_INTERVAL_MS);
  /** @type {Promise<unknown>} */
  #lastSave = Promise.resolve();

  /**
   * @param {Bookmark} bookmark
   * @param {TournamentReport} report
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

  /** @param {NewTournament} entry */
  static async start(entry) {
    const { id } = await api.startTournament({ ...entry, patience: PATIENCE_SECONDS }, signal);
    const key = crypto.getRandomValues(new Uint32Array(3)).join("-");
    return Run.find({ id, key, isKept: false });
  }

  /**
   * @param {Blob} record
   * @param {Omit<Bookmark, "id">} place where the tournament is saved in the library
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

  /** Fetches and caches the record. Call this only after the tournament has ended. */
  async record() {
    return (this.#record ??= await this.#request(() => api.record(this.id)));
  }

  /**
   * Saves a tournament that has already finished, so that it is in the library before it is
   * displayed.
   */
  async saveIfFinished() {
    if (!this.report.running) await this.#saveComplete(this.report);
    return this;
  }

  /** Polls until the tournament ends. The loop needs no sleep, as the engine delays each report. */
  async follow() {
    while (this.report.running) {
      this.#savePartial();
      try {
        const report = await this.#request(() => api.report(this.id, signal));
        if (!report.running) await this.#saveComplete(report);
        this.report = report;
      } catch (error) {
        this.report = { ...this.report, running: false, failure: message(error) };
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
      // Ignore a failed save, since a later save replaces it.
      return (this.#lastSave = saving.catch(() => {}));
    });
  }

  /** @param {TournamentReport} report */
  async #saveComplete(report) {
    if (this.#isKept || report.played === 0) return;
    // Wait for any partial save, which could otherwise overwrite the complete record.
    await this.#lastSave;
    await this.#save(report, await this.record());
    this.#isKept = true;
  }

  /**
   * @param {TournamentReport} report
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
