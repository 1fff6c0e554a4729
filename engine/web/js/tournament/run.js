// Tracks one tournament in the engine: polls for its progress, and saves its record to the library.

/** @import { SavedTournament } from "../library/storage.js" */
/** @import { NewTournament, TournamentReport } from "../types.js" */
import * as api from "../api.js";
import { RefusedError } from "../backend/errors.js";
import { message } from "../format.js";
import * as storage from "../library/storage.js";
import { claim } from "./orphans.js";
import { PartialRecord } from "./partial-record.js";
import { retry } from "./retry.js";
import { idOnServer, savePart, saveRecord } from "./saved.js";
import { Throttle } from "./throttle.js";

/** How long the server continues a tournament after the page stops polling for progress. */
const PATIENCE_SECONDS = 600;
/** The most bytes of a running tournament's record that one request fetches from the server. */
const PART_BYTES = 1 << 19;
const SAVE_INTERVAL_MS = 500;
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
 * @property {boolean} [isPartial] whether this is a record that was saved while it was running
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
  /** The beginning of the record, as far as it has been fetched from the server during the run. */
  #fetched = new PartialRecord();
  #saveThrottle = new Throttle(SAVE_INTERVAL_MS);
  /** @type {Promise<unknown>} */
  #lastSave = Promise.resolve();
  /** @type {PromiseWithResolvers<void>} */
  #ended = Promise.withResolvers();

  /**
   * @param {Bookmark} bookmark
   * @param {TournamentReport} report
   * @param {Blob} [record]
   */
  constructor({ id, key, isKept, isPartial = false, faults = [] }, report, record) {
    super();
    this.id = id;
    this.key = key;
    this.report = report.faults.length > 0 ? report : { ...report, faults };
    this.#isKept = isKept;
    this.isPartial = isPartial;
    this.#record = record;
    if (report.running) claim(key, this.#ended.promise);
  }

  /** @param {NewTournament} entry */
  static async start(entry) {
    const { id } = await api.startTournament({ ...entry, patience: PATIENCE_SECONDS }, signal);
    const key = crypto.getRandomValues(new Uint32Array(3)).join("-");
    const run = await Run.find({ id, key, isKept: false });
    // The library must know the tournament at once, since the tab may close at any moment.
    if (run.report.running && !api.isInBrowser(id)) await savePart(run, run.#fetched);
    return run;
  }

  /**
   * Opens a tournament of the library. If only a part was saved, the server is asked for the whole.
   * @param {SavedTournament} item
   * @param {Bookmark["faults"]} [faults]
   */
  static async reopen(item, faults) {
    const { id: key, content, partial } = item;
    const id = idOnServer(item);
    try {
      if (id !== undefined) return await Run.find({ id, key, isKept: false });
    } catch (error) {
      if (!(error instanceof RefusedError)) throw error;
      // The server has forgotten the tournament, so the library must stop offering the rest.
      await storage.save({ ...item, partial: partial && { games: partial.games } });
    }
    if (partial?.games === 0) throw new Error("no game was saved, and the server no longer has it");
    return Run.open(content, { key, isKept: true, isPartial: Boolean(partial), faults });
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
    const { id, key, isPartial, report } = this;
    return { id, key, isKept: this.#isKept, isPartial, faults: report.faults };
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
    this.#fetched = new PartialRecord();
    this.#ended.resolve();
  }

  async stop() {
    if (!this.report.running) return;
    this.isStopped = true;
    await this.#request(() => api.stopTournament(this.id));
  }

  #savePartial() {
    if (this.report.played === 0) return;
    this.#saveThrottle.run(() => {
      const saving = this.#recordSoFar().then((record) => savePart(this, record));
      // Ignore a failed save, since a later save replaces it.
      return (this.#lastSave = saving.catch(() => {}));
    });
  }

  /**
   * Fetches the running tournament's record. The server is asked only for the new bytes, and only
   * up to the games of the latest report. Quick bots write a record faster than it can be fetched.
   */
  async #recordSoFar() {
    if (api.isInBrowser(this.id)) return new PartialRecord().append(await api.record(this.id));
    const [record, { played }] = [this.#fetched, this.report];
    while (record.games < played) {
      const piece = await api.recordPart(this.id, record.size, PART_BYTES);
      await record.append(piece);
      if (piece.size < PART_BYTES) break;
    }
    return record;
  }

  /** @param {TournamentReport} report */
  async #saveComplete(report) {
    if (this.#isKept) return;
    // Wait for any partial save, which could otherwise overwrite the complete record.
    await this.#lastSave;
    if (report.played > 0) await saveRecord(this.key, report, await this.record());
    // Without a game there is nothing to keep. Failing to remove the empty item loses nothing.
    else await storage.remove(this.key).catch(() => {});
    this.#isKept = true;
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
