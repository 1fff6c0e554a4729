// A game in progress, with a person or a bot on each side.

/** @import { Roster } from "../roster.js" */
/** @import { Slot } from "../store.js" */
/** @import { Bot, Line, Pair } from "../types.js" */
/** @import { Details } from "./session.js" */
import * as api from "../api.js";
import { LatestTask, sleep } from "../latest-task.js";
import { forTab } from "../store.js";
import { message } from "../words.js";
import { animationTime } from "./motion.js";
import { Session } from "./session.js";

/** The milliseconds for a move between two bots, from the slowest speed. */
const PACES = [2400, 1300, 700, 350, 0];
const FIRST_OPPONENT = "house";

/**
 * @typedef {object} Terms
 * @property {Pair<string | null>} players a bot's name, or `null` for a person
 * @property {number} seed
 * @property {number} speed
 * @property {boolean} paused
 * @property {Details["forfeit"]} forfeit
 */

/** @type {Slot<{ line: Line, at: number, terms: Terms }>} */
const saved = forTab("play");
/** @type {Slot<Record<string, Line>>} */
const setAside = forTab("boards");

const newSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

export class Play extends Session {
  /** Whether a bot has been asked for its move. */
  isThinking = false;
  /** @type {string | null} Why the game cannot go on, through no fault of a bot's. */
  trouble = null;
  /** @type {{ at: number, reason: string } | null} The last illegal move that counted as a pass. */
  slip = null;
  #isAttended = false;
  #task = new LatestTask();
  #roster;

  /**
   * The game that this tab had before a reload, or else a new one.
   * @param {string} game
   * @param {Roster} roster
   */
  static async open(game, roster) {
    const seed = newSeed();
    /** @type {Terms} */
    const fresh = { players: [null, FIRST_OPPONENT], seed, speed: 2, paused: false, forfeit: null };
    const { line, at, terms } = saved.read() ?? { line: await api.trace({ game, seed }), at: 0 };
    return Object.assign(new Play(line, terms ?? fresh, roster), { at });
  }

  /**
   * @param {Line} line
   * @param {Terms} terms
   * @param {Roster} roster
   */
  constructor(line, terms, roster) {
    super(line);
    this.terms = terms;
    this.#roster = roster;
  }

  /** @returns {Details} */
  get details() {
    const { players, forfeit } = this.terms;
    const person = players.some(Boolean) ? "You" : "Person";
    return { names: [players[0] ?? person, players[1] ?? person], forfeit };
  }

  /** The bot whose turn it is. */
  get bot() {
    return this.terms.players[this.position.side];
  }

  get isWatched() {
    return this.terms.players.every(Boolean);
  }

  /** Whether the position on show is the last of a finished game. */
  get hasEnded() {
    return this.position.over || (this.isAtEnd && this.terms.forfeit !== null);
  }

  get acceptsMove() {
    return !this.hasEnded && this.bot === null;
  }

  /**
   * Where undo or redo leads: to a person's turn, if a person plays.
   * @param {1 | -1} direction
   */
  stride(direction) {
    let at = this.neighbour(direction);
    while (at !== null && !this.isWatched && at < this.line.moves.length) {
      if (this.terms.players[this.line.positions[at].side] === null) break;
      at = this.neighbour(direction, at);
    }
    return at;
  }

  /** @param {string} move */
  play(move) {
    return this.#attempt((signal) => this.#extend(move, signal));
  }

  /**
   * Goes to another board, and to the game that was left there.
   * @param {string} game
   */
  switchTo(game) {
    const left = this.#setAside();
    if (game in left) this.begin(left[game]);
    else this.restart(game);
  }

  /**
   * Starts a game of a person against a bot, on this board if the bot plays it.
   * @param {Bot} bot
   */
  challenge({ name, games }) {
    this.#setAside();
    this.terms.players = [null, name];
    return this.restart(games.includes(this.line.game) ? this.line.game : games[0]);
  }

  /** @param {string} [game] */
  restart(game = this.line.game) {
    return this.#attempt(async (signal) => {
      const seed = newSeed();
      this.begin(await api.trace({ game, seed }, signal), seed);
    });
  }

  /**
   * Plays on from the end of a line.
   * @param {Line} line
   * @param {number} [seed]
   */
  begin(line, seed = newSeed()) {
    /** @param {string | null} name */
    const fit = (name) =>
      name === null || this.#roster.find(name)?.games.includes(line.game) ? name : FIRST_OPPONENT;
    const [black, white] = this.terms.players;
    Object.assign(this, { line, at: line.moves.length, slip: null });
    this.amend({ players: [fit(black), fit(white)], seed, paused: false, forfeit: null });
  }

  /** Drops the moves after the position on show, so that the game goes on from there. */
  resume() {
    return this.#attempt(async (signal) => {
      this.begin(await api.trace(this.given(), signal), this.terms.seed);
    });
  }

  /** @param {Partial<Terms>} terms */
  amend(terms) {
    Object.assign(this.terms, terms);
    this.#carryOn();
  }

  /**
   * It counts from the next move, so that no bot is interrupted.
   * @param {number} speed
   */
  setSpeed(speed) {
    this.terms.speed = speed;
    this.changed();
  }

  /**
   * Lets a bot that has been replaced take over, even after a forfeit.
   * @param {string} name
   */
  forgive(name) {
    const { players, forfeit } = this.terms;
    if (players[forfeit?.side ?? this.position.side] === name) this.amend({ forfeit: null });
  }

  /**
   * Bots move only while the game is on show.
   * @param {boolean} isAttended
   */
  attend(isAttended) {
    this.#isAttended = isAttended;
    this.#carryOn();
  }

  /** Makes one move of a game between bots, and pauses. */
  step() {
    this.amend({ paused: true });
    this.#advance(0);
  }

  /**
   * @override
   * @param {number | null} at
   */
  goTo(at) {
    if (at === null) return;
    this.at = this.isForced(at) ? at + 1 : at;
    this.amend({ paused: this.isWatched });
  }

  /** @override */
  changed() {
    saved.write({ line: this.line, at: this.at, terms: this.terms });
    super.changed();
  }

  /** Keeps this board's game for a return to it, and gives every board's. */
  #setAside() {
    const left = { ...setAside.read(), [this.line.game]: this.line };
    setAside.write(left);
    return left;
  }

  /** Abandons what was under way, and sets going whatever the game now waits for. */
  #carryOn() {
    this.#task.cancel();
    Object.assign(this, { isThinking: false, trouble: null });
    const isDue = this.isWatched ? !this.terms.paused : this.isAtEnd;
    if (this.#isAttended && isDue && !this.hasEnded) {
      this.#advance(this.isWatched ? PACES[this.terms.speed] : animationTime());
    }
    this.changed();
  }

  /**
   * Has the bot move, or repeats its move if the line goes on. It thinks during the delay.
   * @param {number} delay
   */
  #advance(delay) {
    const { bot, at } = this;
    if (bot === null || this.hasEnded) return;
    const due = performance.now() + delay;
    const next = this.neighbour(1);
    this.isThinking = next === null;
    this.#attempt(async (signal) => {
      const asked = { ...this.given(), seed: this.terms.seed };
      const reply = next === null ? await api.move(bot, asked, signal) : null;
      await sleep(due - performance.now(), signal);
      if (reply === null) {
        this.at = next ?? at;
        this.#carryOn();
      } else if (reply.move === null) {
        const { fault, printed } = reply;
        this.amend({ forfeit: { side: this.position.side, reason: fault ?? "", printed } });
      } else {
        await this.#extend(reply.move, signal, reply.fault);
      }
    });
  }

  /**
   * @param {string} move
   * @param {AbortSignal} signal
   * @param {string | null} [fault] why a bot's own move was illegal
   */
  async #extend(move, signal, fault = null) {
    const given = this.given();
    this.line = await api.trace({ ...given, moves: [...given.moves, move] }, signal);
    this.slip = fault === null ? null : { at: this.at, reason: fault };
    this.at = this.line.moves.length;
    this.amend({ forfeit: null });
  }

  /** @param {(signal: AbortSignal) => Promise<void>} work */
  #attempt(work) {
    return this.#task.run(work).catch((error) => {
      Object.assign(this, { isThinking: false, trouble: message(error) });
      this.changed();
    });
  }
}
