// Keeps the engine thinking about a line, and remembers what it has found.

/** @import { Appraisal, Insight } from "../types.js" */
/** @import { Game } from "./game.js" */
import * as api from "../api.js";
import { given, identity } from "./game.js";
import { Inquiry } from "./inquiry.js";

const [MOST_POSITIONS, MOST_LINES] = [5000, 20];
/** @type {Insight} */
const NOTHING = { nodes: 0, values: [], line: [] };

export class Thinker {
  /** @type {Map<string, Insight>} By the moves that lead there, so that lines share them. */
  #insights = new Map();
  /** @type {Map<string, Appraisal>} The latest answer for each line. */
  #appraisals = new Map();
  /** The line and the position about which there is no more to find. */
  #exhausted = "";
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    this.inquiry = new Inquiry(onChange);
  }

  /**
   * All that is known of a line, if anything is yet. It goes on thinking, most about one position.
   * @param {Game} game
   * @param {number} at
   * @returns {Appraisal | undefined}
   */
  appraise(game, at) {
    const appraisal = this.#appraisals.get(keyOf(game));
    if (!appraisal) {
      // A line's first search covers all its positions, so a step must not interrupt it.
      this.inquiry.pursue(keyOf(game), (signal) => this.#search(game, at, signal));
      return undefined;
    }
    const topic = topicOf(game, at);
    const done = topic === this.#exhausted;
    if (done) this.inquiry.drop();
    else this.inquiry.pursue(topic, (signal) => this.#deepen(game, at, signal));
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
    const keys = line.positions.map((_, length) => identity(line, length));
    const known = keys.map((key) => this.#insights.get(key) ?? NOTHING);
    const appraisal = await api.study({ ...given(line), opening, at, known }, signal);
    keys.forEach((key, at) =>
      remember(this.#insights, key, appraisal.positions[at], MOST_POSITIONS),
    );
    remember(this.#appraisals, keyOf(game), appraisal, MOST_LINES);
    this.#exhausted = appraisal.done ? topicOf(game, at) : "";
    this.#onChange();
  }
}

/** @type {(game: Game) => string} */
const keyOf = ({ line, opening = 0 }) => `${identity(line)} from ${opening}`;

/** @type {(game: Game, at: number) => string} */
const topicOf = (game, at) => `${keyOf(game)} at ${at}`;

/**
 * Adds an entry, and forgets the oldest if there are too many.
 * @template T
 * @param {Map<string, T>} memory
 * @param {string} key
 * @param {T} value
 * @param {number} most
 */
function remember(memory, key, value, most) {
  memory.delete(key);
  memory.set(key, value);
  const [oldest] = memory.keys();
  if (memory.size > most) memory.delete(oldest);
}
