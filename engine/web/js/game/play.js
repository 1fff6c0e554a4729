// The state of the Play view: one game on each board, with a person or a bot on each side.

/** @import { Roster } from "../roster.js" */
/** @import { BoardList, BotListing, Pair } from "../types.js" */
/** @import { Game, Player } from "./game.js" */
/** @import { PlayState } from "./saved.js" */
import * as api from "../api.js";
import { RefusedError } from "../backend/errors.js";
import { botLabel, colour, message, other } from "../format.js";
import { canPlay, fewestWin } from "../goal.js";
import { LatestTask, sleep } from "../latest-task.js";
import { notify } from "../notices.js";
import { animationTime } from "./animation.js";
import { PERSON, branch, isFinished, lineRequest, newGame } from "./game.js";
import { savedPlay } from "./saved.js";
import { Session } from "./session.js";

/** The delay between moves when two bots play, for each speed setting from slowest to fastest. */
const MOVE_DELAYS_MS = [2400, 1300, 700, 350, 0];
const DEFAULT_SPEED = 2;

/** @typedef {{ game: string, goal?: string }} Setting A board, and the goal of the game on it. */

/** @type {(setting: Setting) => string} */
const defaultOpponent = (setting) => (fewestWin(setting) ? "mcts" : "house");

/**
 * The game on one board, with its players and the displayed position (`at` moves into the game).
 * @typedef {object} BoardState
 * @property {Game} game
 * @property {number} at
 * @property {Pair<Player>} seats who makes each side's next move
 * @property {number} seed
 * @property {boolean} paused whether a game between two bots is paused
 */

/** @typedef {typeof import("../library/games.js").saveGame} SaveGame */

const newSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

/**
 * @param {Setting} setting
 * @param {Pair<Player>} seats
 * @param {AbortSignal} [signal]
 * @returns {Promise<BoardState>}
 */
async function newBoardState({ game, goal }, seats, signal) {
  const seed = newSeed();
  const line = await api.trace({ game, goal, seed }, signal);
  return { game: newGame(line, seats), at: line.moves.length, seats, seed, paused: false };
}

/**
 * A game with new players. A finished game keeps the players who played it.
 * @type {(game: Game, players: Pair<Player>) => Game}
 */
const withPlayers = (game, players) => (isFinished(game) ? game : { ...game, players });

export class Play extends Session {
  /** Whether the page is waiting for a bot's move. */
  isThinking = false;
  /**
   * The error that has halted the game, such as a lost connection. A bot's forfeit is not reported
   * here.
   * @type {string | null}
   */
  lastError = null;
  #isVisible = false;
  #task = new LatestTask((error) => {
    Object.assign(this, { isThinking: false, lastError: message(error) });
    this.changed();
  });
  #tables;
  #roster;
  #rule;

  /**
   * Restores the games that this tab had before a reload, or else starts a new game.
   * @param {BoardList} first the board and the rules that the page starts with
   * @param {Roster} roster
   * @param {SaveGame} saveGame
   */
  static async open(first, roster, saveGame) {
    const board = first.game;
    const opponent = roster.scripts.find(({ games }) => games.includes(board))?.name;
    const state = savedPlay.read() ?? {
      board,
      tables: { [board]: await newBoardState(first, [PERSON, opponent ?? defaultOpponent(first)]) },
      speed: DEFAULT_SPEED,
    };
    // Save the restored games, in case the reload came before the library had stored them.
    for (const { game } of Object.values(state.tables)) saveGame(game);
    return new Play(state, roster, saveGame, first.illegal);
  }

  /**
   * @param {PlayState} state
   * @param {Roster} roster
   * @param {SaveGame} saveGame
   * @param {BoardList["illegal"]} rule the penalty for an illegal move, if not the board's own
   */
  constructor({ board, tables, speed }, roster, saveGame, rule) {
    const { game, at, seats, seed, paused } = tables[board];
    super(game, at);
    this.seats = seats;
    this.seed = seed;
    this.paused = paused;
    this.speed = speed;
    this.#tables = tables;
    this.#roster = roster;
    this.#rule = rule;
    this.saveGame = saveGame;
  }

  /** The name of the bot whose turn it is, or `PERSON` on a person's turn. */
  get bot() {
    return this.seats[this.position.side];
  }

  /** The game on each board. */
  get games() {
    return Object.values(this.#tables).map(({ game }) => game);
  }

  get isWatched() {
    return !this.seats.includes(PERSON);
  }

  get acceptsMove() {
    return !this.hasEnded && this.bot === PERSON;
  }

  /**
   * The move index that Undo (-1) or Redo (1) goes to. If a person is playing, the bot's turns are
   * skipped.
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
    return this.#task.run((signal) => this.#appendMove(move, signal));
  }

  /**
   * Switches to another board, and continues that board's game if there is one.
   * @param {string} board
   */
  switchTo(board) {
    if (board in this.#tables) this.#loadBoardState(this.#tables[board]);
    else this.restart(board);
  }

  /**
   * Starts a game between the user and a bot, on the current board if the bot can play that board.
   * @param {BotListing} bot
   */
  challenge({ name, games }) {
    return this.restart(games.includes(this.line.game) ? this.line.game : games[0], [PERSON, name]);
  }

  /**
   * @param {string} [board]
   * @param {Pair<Player>} [seats]
   * @param {string} [goal]
   */
  restart(board = this.line.game, [black, white] = this.seats, goal = this.line.goal) {
    const setting = { game: board, goal };
    /** @type {Pair<Player>} */
    const seats = [this.#playerFor(black, setting), this.#playerFor(white, setting)];
    return this.#task.run(async (signal) =>
      this.#loadBoardState(await newBoardState(setting, seats, signal)),
    );
  }

  /**
   * Continues `game` from the position after `at` moves. The user gets the side that is to move.
   * The opponent is the game's own bot if the page has that bot, and otherwise the usual opponent.
   * @param {Game} game
   * @param {number} at
   */
  async takeOver(game, at) {
    const line = await api.trace(lineRequest(game.line, at));
    const { side } = line.positions[at];
    const [former, replaced] = [game.players[other(side)], game.players[side]];
    const own = [former, replaced].find((it) => this.#canPlay(it, line));
    const usual = (this.#tables[line.game] ?? this).seats.findLast((it) => it !== PERSON);
    const opponent = own ?? this.#playerFor(usual ?? PERSON, line);
    if (former && former !== opponent) {
      const successor = `${opponent ?? "a person"} plays ${colour(other(side))} from here`;
      notify("seat", botLabel(`${former} is not one of this page’s bots, so ${successor}.`));
    }
    /** @type {Pair<Player>} */
    const seats = side ? [opponent, PERSON] : [PERSON, opponent];
    const begun = branch(game, at, line, seats);
    this.#loadBoardState({ game: begun, at, seats, seed: newSeed(), paused: false });
  }

  /** Continues from the displayed position and drops any later moves. After an error, retries. */
  resume() {
    if (this.lastError) return this.#scheduleNextMove();
    return this.#task.run(async (signal) => {
      this.paused = false;
      this.#setGame(await this.#gameSoFar(signal));
    });
  }

  /**
   * Assigns the players. A game between two bots starts paused, since the user may be halfway
   * through swapping sides.
   * @param {Pair<Player>} seats
   */
  seat(seats) {
    this.seats = seats;
    this.paused = this.isWatched;
    this.game = withPlayers(this.game, seats);
    this.#scheduleNextMove();
  }

  /** @param {boolean} paused */
  pause(paused) {
    this.paused = paused;
    this.#scheduleNextMove();
  }

  /**
   * Sets the speed of games between bots. The speed applies from the next move, so that no bot is
   * interrupted.
   * @param {number} speed
   */
  setSpeed(speed) {
    this.speed = speed;
    this.changed();
  }

  /**
   * Called when a new version of a bot has loaded. If it is that bot's turn, the new version moves,
   * even if the old version had forfeited.
   * @param {string} name
   */
  onBotReloaded(name) {
    if (this.bot !== name) return;
    if (this.hasEnded && this.game.forfeit) this.resume();
    else this.#scheduleNextMove();
  }

  /**
   * Lets a bot keep its seats under its new name, on every board that the bot can still play.
   * @param {string} name
   * @param {string} next
   */
  onBotRenamed(name, next) {
    const isItsTurn = this.bot === name;
    for (const table of [this, ...Object.values(this.#tables)]) {
      if (!table.seats.includes(name) || !this.#canPlay(next, table.game.line)) continue;
      table.seats = /** @type {Pair<Player>} */ (
        table.seats.map((it) => (it === name ? next : it))
      );
      table.game = withPlayers(table.game, table.seats);
    }
    if (isItsTurn) this.#scheduleNextMove();
    else this.changed();
  }

  /**
   * Records whether the Play view is visible. Bots move only while the view is visible.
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
   * Returns `player`, or the default opponent if `player` is a bot that cannot play `setting`.
   * @param {Player} player
   * @param {Setting} setting
   */
  #playerFor(player, setting) {
    return player === PERSON || this.#canPlay(player, setting) ? player : defaultOpponent(setting);
  }

  /**
   * Whether `player` is one of the page's bots, and can play `setting`.
   * @param {Player} player
   * @param {Setting} setting
   */
  #canPlay(player, setting) {
    return canPlay(this.#roster.find(player), setting);
  }

  /** @param {BoardState} table */
  #loadBoardState(table) {
    Object.assign(this, table);
    this.saveGame(this.game);
    this.#scheduleNextMove();
  }

  /**
   * Displays a new state of the game. Every state is saved to the library, so that starting another
   * game loses nothing.
   * @param {Game} game
   */
  #setGame(game) {
    this.game = game;
    this.at = game.line.moves.length;
    this.saveGame(game);
    this.#scheduleNextMove();
  }

  /** Cancels any pending request, and asks a bot for its move if a bot should move next. */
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
   * Plays the bot's move after `delay` milliseconds, during which the bot thinks. If the user has
   * stepped back and the same bot made the next move, that move is replayed instead.
   * @param {number} delay
   */
  #playBotMove(delay) {
    const { bot } = this;
    if (bot === PERSON || this.hasEnded) return;
    const due = performance.now() + delay;
    const next = this.game.movers[this.at] === bot ? this.neighbour(1) : null;
    this.isThinking = next === null;
    this.#task.run(async (signal) => {
      if (next !== null) {
        await sleep(due - performance.now(), signal);
        this.at = next;
        return this.#scheduleNextMove();
      }
      const { move, fault, end, printed } = await this.#askBot(bot, signal);
      await sleep(due - performance.now(), signal);
      if (move !== null) return this.#appendMove(move, signal, fault);
      const { side } = this.position;
      const forfeit = { side, reason: fault ?? "", end: end ?? undefined, printed };
      this.#setGame({ ...(await this.#gameSoFar(signal)), forfeit });
    });
  }

  /**
   * @param {string} bot
   * @param {AbortSignal} signal
   */
  async #askBot(bot, signal) {
    try {
      const request = { ...this.lineRequest(), seed: this.seed, rule: this.#rule };
      return await api.move(bot, request, signal);
    } catch (cause) {
      if (!(cause instanceof RefusedError) || this.#roster.find(bot)) throw cause;
      const advice = `Choose another player for ${colour(this.position.side)}.`;
      throw new Error(`${bot} was removed from the bots. ${advice}`, { cause });
    }
  }

  /**
   * The game without the moves after the displayed position.
   * @param {AbortSignal} signal
   */
  async #gameSoFar(signal) {
    const line = this.isAtEnd ? this.line : await api.trace(this.lineRequest(), signal);
    return branch(this.game, this.at, line, this.seats);
  }

  /**
   * @param {string} move
   * @param {AbortSignal} signal
   * @param {string | null} [fault] if the judge has played `move` for a bot, why the bot failed
   */
  async #appendMove(move, signal, fault = null) {
    const before = this.lineRequest();
    const line = await api.trace({ ...before, moves: [...before.moves, move] }, signal);
    const game = branch(this.game, this.at, line, this.seats);
    const faults = fault === null ? game.faults : { ...game.faults, [this.at]: fault };
    this.#setGame({ ...game, faults });
  }
}
