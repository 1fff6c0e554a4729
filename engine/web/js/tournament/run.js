// One tournament in the engine, followed to its end and kept in the library.

/** @import { Entry, Report } from "../types.js" */
import * as api from "../api.js";
import { settings } from "../backend/settings.js";
import * as shelf from "../library/shelf.js";
import { message } from "../words.js";
import { fileNameOf, titleOf } from "./names.js";
import { Pace } from "./pace.js";
import { retry } from "./retry.js";

/** The seconds for which the server plays on while the page stalls. */
const PATIENCE = 600;
/** The most games that are kept before the end. From a server, each copy is a download. */
const MOST_KEPT_EARLY = settings ? 20_000 : 1000;
const KEEPING_REST_MS = 2000;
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
  trouble = null;
  isStopped = false;
  #isKept;
  /** @type {Blob | undefined} The whole record. */
  #record;
  #keeping = new Pace(KEEPING_REST_MS);
  /** @type {Promise<unknown>} */
  #lastKeeping = Promise.resolve();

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
    const { id } = await api.startTournament({ ...entry, patience: PATIENCE }, signal);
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
    return (this.#record ??= await this.#ask(() => api.record(this.id)));
  }

  /** Keeps a run that was over by its first report, so that it is never on show and unkept. */
  async settle() {
    if (!this.report.running) await this.#keepWhole(this.report);
    return this;
  }

  /** The engine paces this loop. */
  async follow() {
    while (this.report.running) {
      this.#keepPart();
      try {
        const report = await this.#ask(() => api.report(this.id, signal));
        if (!report.running) await this.#keepWhole(report);
        this.report = report;
      } catch (refusal) {
        this.report = { ...this.report, running: false, failure: message(refusal) };
      }
      this.trouble = null;
      this.dispatchEvent(new Event("change"));
    }
  }

  async stop() {
    if (!this.report.running) return;
    this.isStopped = true;
    await this.#ask(() => api.stopTournament(this.id));
  }

  #keepPart() {
    const { report } = this;
    if (report.played === 0 || report.played > MOST_KEPT_EARLY) return;
    this.#keeping.offer(() => {
      const kept = api.record(this.id).then((record) => this.#keep(report, record));
      // The next copy makes up for one that fails.
      return (this.#lastKeeping = kept.catch(() => {}));
    });
  }

  /** @param {Report} report */
  async #keepWhole(report) {
    if (this.#isKept || report.played === 0) return;
    // A part must not arrive after the whole.
    await this.#lastKeeping;
    await this.#keep(report, await this.record());
    this.#isKept = true;
  }

  /**
   * @param {Report} report
   * @param {Blob} content
   */
  #keep(report, content) {
    const label = { title: titleOf(report), detail: report.extent, fileName: fileNameOf(report) };
    return shelf.keep({ id: this.key, kind: "tournament", ...label, content });
  }

  /**
   * @template T
   * @param {() => Promise<T>} request
   */
  #ask(request) {
    return retry(request, signal, (error) => {
      this.trouble = message(error);
      this.dispatchEvent(new Event("change"));
    });
  }
}
