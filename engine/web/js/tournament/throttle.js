// Limits how often the page redraws or saves during a tournament, to leave the CPU to the games.

/** After each piece of work, the throttle rests for this many times the work's duration. */
const REST_FACTOR = 10;

export class Throttle {
  #due = 0;
  #minRestMs;

  /** @param {number} [minRestMs] the shortest rest after a piece of work */
  constructor(minRestMs = 0) {
    this.#minRestMs = minRestMs;
  }

  /**
   * Runs `work`, unless earlier work is still running or the rest after that work has not ended.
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
