// A game in progress on each board, with a person or a bot on each side.

/** @import { Roster } from "../roster.js" */
/** @import { Bot, Pair } from "../types.js" */
/** @import { Game, Player } from "./game.js" */
/** @import { PlayState } from "./saved.js" */
import * as api from "../api.js";
import { message } from "../format.js";
import { LatestTask, sleep } from "../latest-task.js";
import { animationTime } from "./animation.js";
import { PERSON, branch, lineRequest, isFinished, newGame } from "./game.js";
import { savedPlay } from "./saved.js";
import { Session } from "./session.js";

/** The milliseconds for a move between two bots, from the slowest speed. */
const MOVE_DELAYS_MS = [2400, 1300, 700, 350, 0];
const DEFAULT_SPEED = 2;
const DEFAULT_OPPONENT = "house";

/**
 * How one board stands.
 * @typedef {object} BoardState
 * @property {Game} game
 * @property {number} at
 * @property {Pair<Player>} seats who makes each side's next move
 * @property {number} seed
 * @property {boolean} paused whether two bots wait
 */

const newSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

/**
 * @param {string} board
 * @param {Pair<Player>} seats
 * @param {AbortSignal} [signal]
 * @returns {Promise<BoardState>}
 */
async function newBoardState(board, seats, signal) {
  const seed = newSeed();
  const line = await api.trace({ game: board, seed }, signal);
  return { game: newGame(line, seats), at: line.moves.length, seats, seed, paused: false };
}

export class Play extends Session {
  /** Whether a bot has been asked for its move. */
  isThinking = false;
  /** @type {string | null} Why the game cannot go on, through no fault of a bot's. */
  lastError = null;
  #isVisible = false;
  #task = new LatestTask();
  #tables;
  #roster;

  /**
   * The games that this tab had before a reload, or else a new one.
   * @param {string} board
   * @param {Roster} roster
   * @param {(game: Game) => void} saveGame saves a game to the library
   */
  static async open(board, roster, saveGame) {
    const opponent = roster.scripts.find(({ games }) => games.includes(board))?.name;
    const state = savedPlay.read() ?? {
      board,
      tables: { [board]: await newBoardState(board, [PERSON, opponent ?? DEFAULT_OPPONENT]) },
      speed: DEFAULT_SPEED,
    };
    // The reload may have come before the library had stored them.
    for (const { game } of Object.values(state.tables)) saveGame(game);
    return new Play(state, roster, saveGame);
  }

  /**
   * @param {PlayState} state
   * @param {Roster} roster
   * @param {(game: Game) => void} saveGame saves a game to the library
   */
  constructor({ board, tables, speed }, roster, saveGame) {
    const { game, at, seats, seed, paused } = tables[board];
    super(game, at);
    this.seats = seats;
    this.seed = seed;
    this.paused = paused;
    this.speed = speed;
    this.#tables = tables;
    this.#roster = roster;
    this.saveGame = saveGame;
  }

  /** The bot whose turn it is. */
  get bot() {
    return this.seats[this.position.side];
  }

  get isWatched() {
    return !this.seats.includes(PERSON);
  }

  get acceptsMove() {
    return !this.hasEnded && this.bot === PERSON;
  }

  /**
   * Where undo or redo leads: to a person's turn, if a person plays.
   * @param {1 | -1} direction
   */
  stepTarget(direction) {
    let at = this.neighbour(direction);
    while (at !== null && !this.isWatched && at < this.line.moves.length) {
      if (this.seats[this.line.positions[at].side] === PERSON) break;
      at = this.neighbour(direction, at);
    }
    return at;
  }

  /** @param {string} move */
  play(move) {
    return this.#runTask((signal) => this.#appendMove(move, signal));
  }

  /**
   * Goes to another board, as it was left.
   * @param {string} board
   */
  switchTo(board) {
    if (board in this.#tables) this.#loadBoardState(this.#tables[board]);
    else this.restart(board);
  }

  /**
   * Starts a game of a person against a bot, on this board if the bot plays it.
   * @param {Bot} bot
   */
  challenge({ name, games }) {
    return this.restart(games.includes(this.line.game) ? this.line.game : games[0], [PERSON, name]);
  }

  /**
   * @param {string} [board]
   * @param {Pair<Player>} [seats]
   */
  restart(board = this.line.game, [black, white] = this.seats) {
    /** @type {Pair<Player>} */
    const seats = [this.#playerFor(black, board), this.#playerFor(white, board)];
    return this.#runTask(async (signal) =>
      this.#loadBoardState(await newBoardState(board, seats, signal)),
    );
  }

  /**
   * Plays on from a position of any game, with the person on the side that is to move.
   * @param {Game} game
   * @param {number} at
   */
  async takeOver(game, at) {
    const line = await api.trace(lineRequest(game.line, at));
    const usual = (this.#tables[line.game] ?? this).seats.findLast((it) => it !== PERSON);
    const opponent = this.#playerFor(usual ?? PERSON, line.game);
    /** @type {Pair<Player>} */
    const seats = line.positions[at].side ? [opponent, PERSON] : [PERSON, opponent];
    const begun = branch(game, at, line, seats);
    this.#loadBoardState({ game: begun, at, seats, seed: newSeed(), paused: false });
  }

  /** Has the game go on from the position on show, whatever came after it. */
  resume() {
    if (this.lastError) return this.#scheduleNextMove();
    return this.#runTask(async (signal) => {
      this.paused = false;
      this.#setGame(await this.#gameSoFar(signal));
    });
  }

  /**
   * Two bots wait to be started, since the user may be halfway through changing sides.
   * @param {Pair<Player>} seats
   */
  seat(seats) {
    this.seats = seats;
    this.paused = this.isWatched;
    if (!isFinished(this.game)) this.game = { ...this.game, players: seats };
    this.#scheduleNextMove();
  }

  /** @param {boolean} paused */
  pause(paused) {
    this.paused = paused;
    this.#scheduleNextMove();
  }

  /**
   * It counts from the next move, so that no bot is interrupted.
   * @param {number} speed
   */
  setSpeed(speed) {
    this.speed = speed;
    this.changed();
  }

  /**
   * Lets a bot that has been replaced take over, even after a forfeit.
   * @param {string} name
   */
  onBotReloaded(name) {
    if (this.bot !== name) return;
    if (this.hasEnded && this.game.forfeit) this.resume();
    else this.#scheduleNextMove();
  }

  /**
   * Bots move only while the game is on show.
   * @param {boolean} isVisible
   */
  setVisible(isVisible) {
    this.#isVisible = isVisible;
    this.#scheduleNextMove();
  }

  /** Makes one move of a game between bots, and pauses. */
  step() {
    this.pause(true);
    this.#playBotMove(0);
  }

  /** @override */
  moved() {
    this.pause(this.isWatched);
  }

  /** @override */
  changed() {
    const { game, at, seats, seed, paused, speed } = this;
    this.#tables[game.line.game] = { game, at, seats, seed, paused };
    savedPlay.write({ board: game.line.game, tables: this.#tables, speed });
    super.changed();
  }

  /**
   * The player, or a stand-in for a bot that does not play this board.
   * @param {Player} player
   * @param {string} board
   */
  #playerFor(player, board) {
    const fits = player === PERSON || this.#roster.find(player)?.games.includes(board);
    return fits ? player : DEFAULT_OPPONENT;
  }

  /** @param {BoardState} table */
  #loadBoardState(table) {
    Object.assign(this, table);
    this.saveGame(this.game);
    this.#scheduleNextMove();
  }

  /**
   * Shows the game's next state. The library has each, so none is lost when it is replaced.
   * @param {Game} game
   */
  #setGame(game) {
    this.game = game;
    this.at = game.line.moves.length;
    this.saveGame(game);
    this.#scheduleNextMove();
  }

  /** Abandons what was under way, and sets going whatever the game now waits for. */
  #scheduleNextMove() {
    this.#task.cancel();
    Object.assign(this, { isThinking: false, lastError: null });
    const isDue = this.isWatched ? !this.paused : this.isAtEnd;
    if (this.#isVisible && isDue) {
      this.#playBotMove(this.isWatched ? MOVE_DELAYS_MS[this.speed] : animationTime());
    }
    this.changed();
  }

  /**
   * Has the bot move, or repeats the next move if that was its own. It thinks during the delay.
   * @param {number} delay
   */
  #playBotMove(delay) {
    const { bot } = this;
    if (bot === PERSON || this.hasEnded) return;
    const due = performance.now() + delay;
    const next = this.game.movers[this.at] === bot ? this.neighbour(1) : null;
    this.isThinking = next === null;
    this.#runTask(async (signal) => {
      if (next !== null) {
        await sleep(due - performance.now(), signal);
        this.at = next;
        return this.#scheduleNextMove();
      }
      const asked = { ...this.lineRequest(), seed: this.seed };
      const { move, fault, end, printed } = await api.move(bot, asked, signal);
      await sleep(due - performance.now(), signal);
      if (move !== null) return this.#appendMove(move, signal, fault);
      const forfeit = {
        side: this.position.side,
        reason: fault ?? "",
        end: end ?? undefined,
        printed,
      };
      this.#setGame({ ...(await this.#gameSoFar(signal)), forfeit });
    });
  }

  /**
   * The game up to the position on show.
   * @param {AbortSignal} signal
   */
  async #gameSoFar(signal) {
    const line = this.isAtEnd ? this.line : await api.trace(this.lineRequest(), signal);
    return branch(this.game, this.at, line, this.seats);
  }

  /**
   * @param {string} move
   * @param {AbortSignal} signal
   * @param {string | null} [fault] why a bot's own move was illegal
   */
  async #appendMove(move, signal, fault = null) {
    const before = this.lineRequest();
    const line = await api.trace({ ...before, moves: [...before.moves, move] }, signal);
    const game = branch(this.game, this.at, line, this.seats);
    this.#setGame(
      fault === null ? game : { ...game, faults: { ...game.faults, [this.at]: fault } },
    );
  }

  /** @param {(signal: AbortSignal) => Promise<void>} work */
  #runTask(work) {
    return this.#task.run(work).catch((error) => {
      Object.assign(this, { isThinking: false, lastError: message(error) });
      this.changed();
    });
  }
}
