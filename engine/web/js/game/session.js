// A game, and the position in it that is on show.

/** @import { Line, Pair } from "../types.js" */
/** @import { Forfeit, Game } from "./game.js" */
import { lineRequest, isFinished, isForced } from "./game.js";

/**
 * What a record tells about a game, beyond its line.
 * @typedef {object} Details
 * @property {Pair<string>} [names]
 * @property {Forfeit | null} [forfeit]
 * @property {number} [opening] how many of its moves were imposed
 * @property {Pair<number>} [illegal] each side's count of illegal moves
 */

/**
 * A game to open in `Study`, at its end unless `at` says otherwise.
 * @typedef {{ line: Line, details?: Details, at?: number }} GameToOpen
 */

/**
 * What `Play` and `Study` have in common. It tells its listeners of each `change`.
 * @abstract
 */
export class Session extends EventTarget {
  /**
   * @param {Game} game
   * @param {number} at how many of its moves are on the board
   */
  constructor(game, at) {
    super();
    this.game = game;
    this.at = at;
  }

  get line() {
    return this.game.line;
  }

  get position() {
    return this.line.positions[this.at];
  }

  get isAtEnd() {
    return this.at === this.line.moves.length;
  }

  /** Whether the position on show is the last of a finished game. */
  get hasEnded() {
    return this.isAtEnd && isFinished(this.game);
  }

  /** The moves up to the position on show, for a request. */
  lineRequest() {
    return lineRequest(this.line, this.at);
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
    return isForced(this.line, at) ? this.neighbour(direction, at) : at;
  }

  /** @param {number | null} at */
  goTo(at) {
    if (at === null) return;
    this.at = isForced(this.line, at) ? at + 1 : at;
    this.moved();
  }

  /** Called when the user has gone to another position. */
  moved() {
    this.changed();
  }

  changed() {
    this.dispatchEvent(new Event("change"));
  }
}
