// The base class of `Analyser` and `MoveValues`: a background request to the engine that is retried
// until it succeeds or is cancelled.

import { message } from "../format.js";
import { LatestTask, sleep } from "../latest-task.js";

const RETRY_MS = 4000;

export class RetryingTask {
  /**
   * The error from the last attempt. Cleared when the next attempt begins.
   * @type {string | null}
   */
  lastError = null;
  #task = new LatestTask();
  /** @type {string | null} */
  #key = null;

  /** @param {() => void} onChange called after a failure, and by a subclass after each result */
  constructor(onChange) {
    this.onChange = onChange;
  }

  /**
   * Runs `work`, and retries after each failure. Does nothing if `key` is the same as in the
   * previous call.
   * @param {string} key
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  start(key, work) {
    if (key === this.#key) return;
    this.#key = key;
    this.#task.run(async (signal) => {
      for (;;) {
        try {
          this.lastError = null;
          return await work(signal);
        } catch (error) {
          signal.throwIfAborted();
          this.lastError = message(error);
          this.onChange();
          await sleep(RETRY_MS, signal);
        }
      }
    });
  }

  cancel() {
    this.#task.cancel();
    this.#key = this.lastError = null;
  }
}
