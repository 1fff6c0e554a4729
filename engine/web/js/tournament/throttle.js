// Keeping the page's chores from slowing the games, with which they share the processors.

/** How many times as long as a work took it then rests. */
const REST_FACTOR = 10;

export class Throttle {
  #due = 0;
  #minRestMs;

  /** @param {number} [minRestMs] in milliseconds */
  constructor(minRestMs = 0) {
    this.#minRestMs = minRestMs;
  }

  /**
   * Does the work, unless it is under way or resting.
   * @param {() => unknown} work
   */
  async run(work) {
    const began = performance.now();
    if (began < this.#due) return;
    this.#due = Infinity;
    try {
      await work();
    } finally {
      const ended = performance.now();
      this.#due = ended + Math.max(this.#minRestMs, REST_FACTOR * (ended - began));
    }
  }
}
