// The values of one position, for a game in play. On a static site they need only the small module.

/** @import { Line, Value } from "../types.js" */
import * as api from "../api.js";
import { given, identity } from "./game.js";
import { Inquiry } from "./inquiry.js";

export class Advisor {
  /** @type {{ topic: string, values: Value[] } | undefined} */
  #answer;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    this.inquiry = new Inquiry(onChange);
  }

  /**
   * The values of a position's moves, best first, once they are here.
   * @param {Line} line
   * @param {number} at
   */
  valuesAt(line, at) {
    const topic = identity(line, at);
    if (this.#answer?.topic === topic) {
      this.inquiry.drop();
      return this.#answer.values;
    }
    this.inquiry.pursue(topic, async (signal) => {
      this.#answer = { topic, ...(await api.values(given(line, at), signal)) };
      this.#onChange();
    });
    return [];
  }
}
