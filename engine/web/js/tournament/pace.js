// Keeping the page's chores from slowing the games, with which they share the processors.

/** How many times as long as a chore took it then rests. */
const REST = 10;

export class Pace {
  #due = 0;
  #leastRest;

  /** @param {number} [leastRest] in milliseconds */
  constructor(leastRest = 0) {
    this.#leastRest = leastRest;
  }

  /**
   * Does the chore, unless it is under way or resting.
   * @param {() => unknown} chore
   */
  async offer(chore) {
    const began = performance.now();
    if (began < this.#due) return;
    this.#due = Infinity;
    try {
      await chore();
    } finally {
      const ended = performance.now();
      this.#due = ended + Math.max(this.#leastRest, REST * (ended - began));
    }
  }
}
