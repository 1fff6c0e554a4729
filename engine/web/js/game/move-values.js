// Fetches the value of each legal move in one position, for hints during play. Unlike a full
// analysis, this needs only the small `play.wasm` module on a static site.

/** @import { LineDetails, MoveValue } from "../types.js" */
import * as api from "../api.js";
import { lineKey, lineRequest } from "./game.js";
import { RetryingTask } from "./retrying-task.js";

export class MoveValues extends RetryingTask {
  /** @type {{ key: string, values: MoveValue[] } | undefined} */
  #answer;

  /**
   * The value of each legal move after `at` moves, best first. Returns an empty list and starts a
   * request if the values have not been fetched yet.
   * @param {LineDetails} line
   * @param {number} at
   */
  valuesAt(line, at) {
    const key = lineKey(line, at);
    if (this.#answer?.key === key) {
      this.cancel();
      return this.#answer.values;
    }
    this.start(key, async (signal) => {
      this.#answer = { key, ...(await api.values(lineRequest(line, at), signal)) };
      this.onChange();
    });
    return [];
  }
}
