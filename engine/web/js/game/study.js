// The state of the Study view, where the user steps through a game and tries other moves for either
// side.

/** @import { Game } from "./game.js" */
/** @import { Play } from "./play.js" */
/** @import { StudyState } from "./saved.js" */
import * as api from "../api.js";
import { LatestTask } from "../latest-task.js";
import { chosenMoves, hasOwnStart, isFinished, progressKey, triedLine } from "./game.js";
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
  /**
   * If the user opened the studied game from outside the Play view, the `progressKey` that the game
   * on each of Play's boards had then.
   * @type {string[] | undefined}
   */
  #earlier;
  #play;

  /** @param {Play} play */
  constructor(play) {
    /** @type {StudyState} */
    const fresh = { game: play.game, at: play.at, subject: play.game, followed: "" };
    const { game, at, subject, followed, earlier } = savedStudy.read() ?? fresh;
    super(game, at);
    this.#subject = subject;
    this.#followed = followed;
    this.#earlier = earlier;
    this.#play = play;
    this.#saveSubject();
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
    const play = this.#play;
    this.#followed = progressKey(play.game);
    this.#earlier = game === play.game ? undefined : play.games.map(progressKey);
    this.game = this.#subject = game;
    this.#saveSubject();
    this.goTo(at);
  }

  /** Saves the studied game. A position that the user has opened is saved even without moves. */
  #saveSubject() {
    const isPosition = this.#earlier !== undefined && hasOwnStart(this.#subject.line);
    this.#play.saveGame(this.#subject, { isPosition });
  }

  /**
   * Loads the Play view's game, if that game has changed since Study last loaded a game. A game
   * that the user has opened gives way only to a new move, not to another board or a blank game.
   */
  follow() {
    const { game, at } = this.#play;
    const key = progressKey(game);
    const isBlank = chosenMoves(game.line).length === 0;
    if (this.#earlier && (isBlank || this.#earlier.includes(key))) return;
    if (this.#followed !== key) this.load(game, at);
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
    const [subject, followed, earlier] = [this.#subject, this.#followed, this.#earlier];
    savedStudy.write({ game, at, subject, followed, earlier });
    super.changed();
  }
}
