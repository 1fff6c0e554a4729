// A line of play, and the position in it that is on show.

/** @import { Given, Line, Pair, Side } from "../types.js" */

/**
 * What a line alone does not tell about its game.
 * @typedef {object} Details
 * @property {Pair<string>} names
 * @property {{ side: Side, reason: string, printed?: string } | null} forfeit
 */

/**
 * A game to open in `Study`, at its end unless `at` says otherwise.
 * @typedef {{ line: Line, details?: Details, at?: number }} Opened
 */

/**
 * What `Play` and `Study` have in common. It tells its listeners of each `change`.
 * @abstract
 */
export class Session extends EventTarget {
  /** @param {Line} line */
  constructor(line) {
    super();
    this.line = line;
    /** How many of the line's moves are on the board. */
    this.at = line.moves.length;
  }

  get position() {
    return this.line.positions[this.at];
  }

  get isAtEnd() {
    return this.at === this.line.moves.length;
  }

  /**
   * The line's first moves, for a request.
   * @param {number} [length]
   * @returns {Given & { moves: string[] }}
   */
  given(length = this.at) {
    const { game, start, moves } = this.line;
    // The engine has checked them all, and a record may have a pass that stood for an illegal move.
    return { game, start, moves: moves.slice(0, length), illegal: "pass" };
  }

  /**
   * Whether the side to move at this point had no choice but to pass.
   * @param {number} at
   */
  isForced(at) {
    return (
      this.line.moves[at] === "pass" && !Object.keys(this.line.positions[at].placements).length
    );
  }

  /**
   * The next point at which a side has a choice, or the line ends.
   * @param {1 | -1} direction
   * @param {number} [from]
   * @returns {number | null}
   */
  neighbour(direction, from = this.at) {
    const at = from + direction;
    if (at < 0 || at > this.line.moves.length) return null;
    return this.isForced(at) ? this.neighbour(direction, at) : at;
  }

  /** @param {number | null} at */
  goTo(at) {
    if (at === null) return;
    this.at = this.isForced(at) ? at + 1 : at;
    this.changed();
  }

  changed() {
    this.dispatchEvent(new Event("change"));
  }
}
