// The state of the Study view, where the user steps through a game and tries other moves for either
// side.

/** @import { Game } from "./game.js" */
/** @import { Play } from "./play.js" */
import * as api from "../api.js";
import { LatestTask } from "../latest-task.js";
import { isFinished, progressKey, triedLine } from "./game.js";
import { savedStudy } from "./saved.js";
import { Session } from "./session.js";

/**
 * A line that the user tries is saved to the library once it has this many new moves, or ends the
 * game.
 */
const MIN_MOVES_TO_SAVE = 5;

export class Study extends Session {
  #task = new LatestTask();
  /** The original game being studied. Trying other moves does not change this game. */
  #subject;
  /** The `progressKey` that the Play view's game had when Study last loaded a game. */
  #followed;
  #play;

  /** @param {Play} play */
  constructor(play) {
    const fresh = { game: play.game, at: play.at, subject: play.game, followed: "" };
    const { game, at, subject, followed } = savedStudy.read() ?? fresh;
    super(game, at);
    this.#subject = subject;
    this.#followed = followed;
    this.#play = play;
    play.saveGame(subject);
  }

  /** The index of the first displayed move that differs from the original game, or `null`. */
  get fork() {
    const { moves } = this.#subject.line;
    const at = this.line.moves.findIndex((move, index) => move !== moves[index]);
    return at < 0 ? null : at;
  }

  get acceptsMove() {
    return !this.position.over;
  }

  /** @param {1 | -1} direction */
  stepTarget(direction) {
    return this.neighbour(direction);
  }

  /**
   * @param {Game} game
   * @param {number} [at]
   */
  load(game, at = game.line.moves.length) {
    this.#play.saveGame(game);
    this.#followed = progressKey(this.#play.game);
    this.game = this.#subject = game;
    this.goTo(at);
  }

  /** Loads the Play view's game, if that game has progressed since Study last loaded a game. */
  follow() {
    const { game, at } = this.#play;
    if (this.#followed !== progressKey(game)) this.load(game, at);
    // The moves are unchanged, but the user may have chosen other players, so refresh the names.
    else if (game.line === this.line) this.load(game, this.at);
  }

  /** @param {string} move */
  play(move) {
    return this.#task.run(async (signal) => {
      const before = this.lineRequest();
      const moves = [...before.moves, move];
      /** @param {Game} game */
      const hasMoves = ({ line }) => moves.every((played, index) => played === line.moves[index]);
      const known = [this.game, this.#subject].find(hasMoves);
      if (known) {
        this.game = known;
      } else {
        const line = await api.trace({ ...before, moves }, signal);
        this.game = triedLine(this.game, this.at, line);
        const tried = moves.length - (this.fork ?? 0);
        if (tried >= MIN_MOVES_TO_SAVE || isFinished(this.game)) this.#play.saveGame(this.game);
      }
      this.goTo(moves.length);
    });
  }

  /** Returns to the original game, at the position where the user began to try other moves. */
  resume() {
    const at = this.fork ?? this.at;
    this.game = this.#subject;
    this.goTo(at);
  }

  /** @override */
  changed() {
    this.#task.cancel();
    const { game, at } = this;
    savedStudy.write({ game, at, subject: this.#subject, followed: this.#followed });
    super.changed();
  }
}
