// Asks the engine for ever deeper analysis of a game, and caches the results.

/** @import { StudiedPosition, StudyAnswer } from "../types.js" */
/** @import { Game } from "./game.js" */
import * as api from "../api.js";
import { lineKey, lineRequest } from "./game.js";
import { RetryingTask } from "./retrying-task.js";

const [MAX_POSITIONS, MAX_LINES] = [5000, 20];
/** @type {StudiedPosition} */
const UNSEARCHED = { nodes: 0, values: [], line: [] };

export class Analyser extends RetryingTask {
  /**
   * Cached search results for single positions. The key is the move sequence that leads to the
   * position, so lines with the same first moves share results.
   * @type {Map<string, StudiedPosition>}
   */
  #insights = new Map();
  /** @type {Map<string, StudyAnswer>} The engine's latest analysis of each game, by `gameKey`. */
  #appraisals = new Map();
  /** The `positionKey` of the position whose analysis the engine has reported as complete. */
  #finishedKey = "";

  /**
   * Returns the analysis of `game` so far, or `undefined` before the first result. Also keeps the
   * engine searching in the background, mostly on the position after `at` moves.
   * @param {Game} game
   * @param {number} at
   * @returns {StudyAnswer | undefined}
   */
  analyse(game, at) {
    const appraisal = this.#appraisals.get(gameKey(game));
    if (!appraisal) {
      // The first search covers all the game's positions. Its key leaves out `at`, so that stepping
      // through the moves does not restart the search.
      this.start(gameKey(game), (signal) => this.#search(game, at, signal));
      return undefined;
    }
    const key = positionKey(game, at);
    const done = key === this.#finishedKey;
    if (done) this.cancel();
    else this.start(key, (signal) => this.#deepen(game, at, signal));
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
    this.onChange();
  }
}

/** @type {(game: Game) => string} */
const gameKey = ({ line, opening = 0 }) => `${lineKey(line)} from ${opening}`;

/** @type {(game: Game, at: number) => string} */
const positionKey = (game, at) => `${gameKey(game)} at ${at}`;

/**
 * Adds an entry to a cache, and evicts the oldest entry if the cache then exceeds `capacity`.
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
