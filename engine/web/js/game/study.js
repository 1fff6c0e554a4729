// A game under study: either side may be moved, and another line tried from any point.

/** @import { Slot } from "../store.js" */
/** @import { Line } from "../types.js" */
/** @import { Play } from "./play.js" */
/** @import { Details } from "./session.js" */
import * as api from "../api.js";
import { LatestTask } from "../latest-task.js";
import { forTab } from "../store.js";
import { Session } from "./session.js";

/**
 * @typedef {object} Subject
 * @property {Line} line the game itself, which trying other moves does not change
 * @property {Details} details
 * @property {string | null} copyOf the game of `Play` as it was copied, if that is the subject
 */

/** @type {Slot<{ line: Line, at: number, subject: Subject }>} */
const saved = forTab("study");

/** @type {Details} */
const UNKNOWN = { names: ["Black", "White"], forfeit: null };

/** @param {Line} line */
const identity = ({ start, moves }) => [start, ...moves].join();

export class Study extends Session {
  #task = new LatestTask();
  /** @type {Subject} */
  #subject;

  /** @param {Play} play */
  constructor(play) {
    super(play.line);
    const fresh = { line: play.line, details: UNKNOWN, copyOf: "" };
    const { line, at, subject } = saved.read() ?? { line: play.line, at: play.at, subject: fresh };
    Object.assign(this, { line, at });
    this.#subject = subject;
  }

  /** @returns {Details} */
  get details() {
    const { details } = this.#subject;
    return this.fork === null ? details : { ...details, forfeit: null };
  }

  /** The point at which the line on show leaves the game, if it does. */
  get fork() {
    const { moves } = this.#subject.line;
    const at = this.line.moves.findIndex((move, index) => move !== moves[index]);
    return at < 0 ? null : at;
  }

  get hasEnded() {
    return this.position.over || (this.isAtEnd && this.details.forfeit !== null);
  }

  get acceptsMove() {
    return !this.position.over;
  }

  /** @param {1 | -1} direction */
  stride(direction) {
    return this.neighbour(direction);
  }

  /**
   * @param {Line} line
   * @param {Details} [details]
   * @param {number} [at]
   */
  load(line, details = UNKNOWN, at = line.moves.length) {
    this.#open({ line, details, copyOf: null }, at);
  }

  /** @param {Play} play */
  copy(play) {
    this.#open({ line: play.line, details: play.details, copyOf: identity(play.line) }, play.at);
  }

  /**
   * Takes up the game that is being played, unless the user has opened another.
   * @param {Play} play
   */
  follow(play) {
    const { copyOf } = this.#subject;
    if (copyOf !== null && copyOf !== identity(play.line)) this.copy(play);
  }

  /** @param {string} move */
  play(move) {
    return this.#task.run(async (signal) => {
      const given = this.given();
      const moves = [...given.moves, move];
      /** @param {Line} line */
      const hasMoves = (line) => moves.every((played, index) => played === line.moves[index]);
      const subject = this.#subject;
      this.line =
        [this.line, subject.line].find(hasMoves) ?? (await api.trace({ ...given, moves }, signal));
      // Going on from the end of an unfinished game leaves nothing to come back to.
      const isOpen = subject.details.forfeit === null;
      if (isOpen && this.fork === subject.line.moves.length) subject.line = this.line;
      this.goTo(moves.length);
    });
  }

  /** Returns to the game, at the point where the line on show left it. */
  resume() {
    this.#open(this.#subject, this.fork ?? this.at);
  }

  /** @override */
  changed() {
    this.#task.cancel();
    saved.write({ line: this.line, at: this.at, subject: this.#subject });
    super.changed();
  }

  /**
   * @param {Subject} subject
   * @param {number} at
   */
  #open(subject, at) {
    this.#subject = subject;
    this.line = subject.line;
    this.goTo(at);
  }
}
