// The values of one position, for a game in play. On a static site they need only the small module.

/** @import { Line, Value } from "../types.js" */
import * as api from "../api.js";
import { lineRequest, lineKey } from "./game.js";
import { RetryingTask } from "./retrying-task.js";

export class MoveValues {
  /** @type {{ key: string, values: Value[] } | undefined} */
  #answer;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    this.task = new RetryingTask(onChange);
  }

  /**
   * The values of a position's moves, best first, once they are here.
   * @param {Line} line
   * @param {number} at
   */
  valuesAt(line, at) {
    const key = lineKey(line, at);
    if (this.#answer?.key === key) {
      this.task.cancel();
      return this.#answer.values;
    }
    this.task.start(key, async (signal) => {
      this.#answer = { key, ...(await api.values(lineRequest(line, at), signal)) };
      this.#onChange();
    });
    return [];
  }
}
