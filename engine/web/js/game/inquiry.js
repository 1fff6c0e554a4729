// Asking the engine about what is on show, for as long as it is.

import { LatestTask, sleep } from "../latest-task.js";
import { message } from "../words.js";

const RETRY_MS = 4000;

export class Inquiry {
  /** @type {string | null} Why the last attempt failed, until the next one begins. */
  trouble = null;
  #task = new LatestTask();
  /** @type {string | null} */
  #topic = null;
  #onChange;

  /** @param {() => void} onChange called after a failure */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * Starts `work` unless the topic is the last one's, and repeats it until it succeeds.
   * @param {string} topic
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  pursue(topic, work) {
    if (topic === this.#topic) return;
    this.#topic = topic;
    this.#task.run(async (signal) => {
      for (;;) {
        try {
          this.trouble = null;
          return await work(signal);
        } catch (error) {
          signal.throwIfAborted();
          this.trouble = message(error);
          this.#onChange();
          await sleep(RETRY_MS, signal);
        }
      }
    });
  }

  drop() {
    this.#task.cancel();
    this.#topic = this.trouble = null;
  }
}
