// The base class of `Play` and `Study`: a game and the position in the game that is displayed.

/** @import { Game } from "./game.js" */
import { isFinished, isForced, lineRequest } from "./game.js";

/**
 * The state and navigation that `Play` and `Study` share. Fires a `change` event after each update.
 * @abstract
 */
export class Session extends EventTarget {
  /**
   * @param {Game} game
   * @param {number} at the number of moves played in the displayed position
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

  /** Whether the game is finished and its final position is displayed. */
  get hasEnded() {
    return this.isAtEnd && isFinished(this.game);
  }

  /** The request body that describes the moves up to the displayed position. */
  lineRequest() {
    return lineRequest(this.line, this.at);
  }

  /**
   * The move index one step before or after `from`, skipping forced passes. Returns `null` if the
   * step would leave the game.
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
