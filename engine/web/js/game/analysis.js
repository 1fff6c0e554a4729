// What the engine makes of a position, and of a whole line.

/** @import { Given, Line, Side, Value } from "../types.js" */
import * as api from "../api.js";
import { LatestTask } from "../latest-task.js";

/** The discs that a move must give away to be a mistake, and to be a blunder. */
const [MISTAKE, BLUNDER] = [6, 12];
const MOST_REMEMBERED = 500;

/**
 * @typedef {object} Slip
 * @property {Side} side
 * @property {"mistake" | "blunder"} grade
 * @property {number} loss in discs
 * @property {string} best
 */

/**
 * @typedef {object} Review
 * @property {number[]} leads Black's expected margin in each position
 * @property {(Slip | null)[]} slips for each move, whether it was costly
 */

/**
 * Answers that are fetched when they are first wanted, and only for as long as they are.
 * @template T
 */
class Answers {
  /** @type {Map<string, T>} */
  #known = new Map();
  #task = new LatestTask();
  /** @type {string | null} */
  #wanted = null;
  #ask;
  #onArrival;

  /**
   * @param {(line: Given, signal: AbortSignal) => Promise<T>} ask
   * @param {() => void} onArrival
   */
  constructor(ask, onArrival) {
    this.#ask = ask;
    this.#onArrival = onArrival;
  }

  /**
   * The answer for a line if it is here. `null` wants none.
   * @param {Given | null} line
   */
  want(line) {
    const key = line && JSON.stringify(line);
    if (key !== this.#wanted) {
      this.#wanted = key;
      this.#task.cancel();
      if (line && key && !this.#known.has(key)) this.#fetch(line, key);
    }
    return key ? this.#known.get(key) : undefined;
  }

  /**
   * @param {Given} line
   * @param {string} key
   */
  #fetch(line, key) {
    this.#task.run(async (signal) => {
      const answer = await this.#ask(line, signal);
      if (this.#known.size >= MOST_REMEMBERED) this.#known.clear();
      this.#known.set(key, answer);
      this.#onArrival();
    });
  }
}

export class Analysis {
  /** @param {() => void} onArrival */
  constructor(onArrival) {
    this.values = new Answers(api.values, onArrival);
    this.graph = new Answers(api.graph, onArrival);
  }
}

/**
 * @param {Line} line
 * @param {Value[][]} values of each position's moves, best first
 * @returns {Review}
 */
export function review({ positions, moves }, values) {
  const played = moves.map((move, at) => values[at].find((value) => value.move === move));
  const leads = positions.map(({ side }, at) => {
    // A finished game is worth what its last move was, to the side that did not make it.
    const lead = values[at].at(0)?.discs ?? -(played[at - 1]?.discs ?? 0);
    return side ? -lead : lead;
  });
  const slips = played.map((value, at) => {
    const best = values[at][0];
    const loss = value ? Math.round(best.discs - value.discs) : 0;
    if (loss < MISTAKE) return null;
    /** @type {Slip["grade"]} */
    const grade = loss < BLUNDER ? "mistake" : "blunder";
    return { side: positions[at].side, grade, loss, best: best.move };
  });
  return { leads, slips };
}
