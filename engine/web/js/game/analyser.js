// Keeps the engine thinking about a line, and remembers what it has found.

/** @import { Appraisal, Insight } from "../types.js" */
/** @import { Game } from "./game.js" */
import * as api from "../api.js";
import { lineRequest, lineKey } from "./game.js";
import { RetryingTask } from "./retrying-task.js";

const [MAX_POSITIONS, MAX_LINES] = [5000, 20];
/** @type {Insight} */
const UNSEARCHED = { nodes: 0, values: [], line: [] };

export class Analyser {
  /** @type {Map<string, Insight>} By the moves that lead there, so that lines share them. */
  #insights = new Map();
  /** @type {Map<string, Appraisal>} The latest answer for each line. */
  #appraisals = new Map();
  /** The line and the position about which there is no more to find. */
  #finishedKey = "";
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    this.task = new RetryingTask(onChange);
  }

  /**
   * All that is known of a line, if anything is yet. It goes on thinking, most about one position.
   * @param {Game} game
   * @param {number} at
   * @returns {Appraisal | undefined}
   */
  analyse(game, at) {
    const appraisal = this.#appraisals.get(gameKey(game));
    if (!appraisal) {
      // A line's first search covers all its positions, so a step must not interrupt it.
      this.task.start(gameKey(game), (signal) => this.#search(game, at, signal));
      return undefined;
    }
    const key = positionKey(game, at);
    const done = key === this.#finishedKey;
    if (done) this.task.cancel();
    else this.task.start(key, (signal) => this.#deepen(game, at, signal));
    return { ...appraisal, done };
  }

  /**
   * @param {Game} game
   * @param {number} at
   * @param {AbortSignal} signal
   */
  async #deepen(game, at, signal) {
    while (!signal.aborted) await this.#search(game, at, signal);
  }

  /**
   * @param {Game} game
   * @param {number} at
   * @param {AbortSignal} signal
   */
  async #search(game, at, signal) {
    const { line, opening = 0 } = game;
    const keys = line.positions.map((_, length) => lineKey(line, length));
    const known = keys.map((key) => this.#insights.get(key) ?? UNSEARCHED);
    const appraisal = await api.study({ ...lineRequest(line), opening, at, known }, signal);
    keys.forEach((key, at) =>
      addToCache(this.#insights, key, appraisal.positions[at], MAX_POSITIONS),
    );
    addToCache(this.#appraisals, gameKey(game), appraisal, MAX_LINES);
    this.#finishedKey = appraisal.done ? positionKey(game, at) : "";
    this.#onChange();
  }
}

/** @type {(game: Game) => string} */
const gameKey = ({ line, opening = 0 }) => `${lineKey(line)} from ${opening}`;

/** @type {(game: Game, at: number) => string} */
const positionKey = (game, at) => `${gameKey(game)} at ${at}`;

/**
 * Adds an entry, and forgets the oldest if there are too many.
 * @template T
 * @param {Map<string, T>} cache
 * @param {string} key
 * @param {T} value
 * @param {number} capacity
 */
function addToCache(cache, key, value, capacity) {
  cache.delete(key);
  cache.set(key, value);
  const [oldest] = cache.keys();
  if (cache.size > capacity) cache.delete(oldest);
}
