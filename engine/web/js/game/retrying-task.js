// Asking the engine about what is on show, for as long as it is.

import { message } from "../format.js";
import { LatestTask, sleep } from "../latest-task.js";

const RETRY_MS = 4000;

export class RetryingTask {
  /** @type {string | null} Why the last attempt failed, until the next one begins. */
  lastError = null;
  #task = new LatestTask();
  /** @type {string | null} */
  #key = null;
  #onChange;

  /** @param {() => void} onChange called after a failure */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * Starts `work` unless the key is the last one's, and repeats it until it succeeds.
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
          this.#onChange();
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
