// The `Game` type and its helper functions. A `Game` is immutable: an update makes a new `Game`.

/** @import { End, LineDetails, LineRequest, Pair, SideNumber } from "../types.js" */
import { goalOf } from "../goal.js";

/** @typedef {string | null} Player a player's name, or `PERSON` or `UNKNOWN` */

/** The `Player` value for the person who is using this page. */
export const PERSON = null;
export const UNKNOWN = "";

/**
 * With `isMutual`, the other side has forfeited too.
 * @typedef {{ side: SideNumber, reason: string, end?: End, printed?: string, isMutual?: boolean }}
 *   Forfeit
 */

/**
 * @typedef {object} Game
 * @property {LineDetails} line
 * @property {Player[]} movers who made each move
 * @property {Pair<Player>} players who was playing Black and White at the latest move
 * @property {Record<number, string>} faults for each pass or random move that the judge played for
 *   a bot, the reason, by move index. The reason is empty if a record does not give it.
 * @property {Pair<number>} unplaced each side's number of illegal moves for which a record gives no
 *   move index
 * @property {Forfeit | null} forfeit
 * @property {{ result: string, text: string }} [stated] the result stated in the game's file, if
 *   the moves stop before the game's end
 * @property {number} [opening] the number of opening moves that were set for the players, and so
 *   are not judged as mistakes
 * @property {(number | null)[]} [ms] under a time control, the milliseconds that each move took.
 *   An opening move, a forced pass and a move that was made on this page have no time.
 * @property {string | null} event
 * @property {string | null} date
 * @property {boolean} isTried whether the game includes moves that the user tried in Study
 */

/** @type {Pick<Game, "unplaced" | "forfeit" | "event" | "date">} */
const BLANK = { unplaced: [0, 0], forfeit: null, event: null, date: null };

/**
 * Creates a game in which one player made all of each side's moves.
 * @param {LineDetails} line
 * @param {Pair<Player>} [players]
 * @returns {Game}
 */
export function newGame(line, players = [UNKNOWN, UNKNOWN]) {
  const movers = line.moves.map((_, at) => players[line.positions[at].side]);
  return { ...BLANK, line, movers, players, faults: {}, isTried: false };
}

/**
 * Creates a game that shares its first `length` moves with `game`, and then follows `line`. The
 * moves after the shared part are credited to `players`.
 * @param {Game} game
 * @param {number} length
 * @param {LineDetails} line
 * @param {Pair<Player>} players
 * @returns {Game}
 */
export function branch(game, length, line, players) {
  const fresh = newGame(line, players);
  const faults = Object.entries(game.faults).filter(([at]) => Number(at) < length);
  return {
    ...fresh,
    movers: [...game.movers.slice(0, length), ...fresh.movers.slice(length)],
    faults: Object.fromEntries(faults),
    opening: Math.min(game.opening ?? 0, length),
    ms: timesFor(line, game.ms?.slice(0, length)),
  };
}

/**
 * A game's `ms`, given the times of its first moves. Returns `undefined` if no move has a time.
 * @param {LineDetails} line
 * @param {Game["ms"] | null} first
 */
export function timesFor(line, first) {
  const ms = line.moves.map((_, at) => first?.[at] ?? null);
  return ms.some((it) => it !== null) ? ms : undefined;
}

/**
 * Branches from `game` after `length` moves, with later moves that the user tried for both sides.
 * @param {Game} game
 * @param {number} length
 * @param {LineDetails} line
 * @returns {Game}
 */
export function triedLine(game, length, line) {
  return { ...branch(game, length, line, [PERSON, PERSON]), players: game.players, isTried: true };
}

/** @param {Game} game */
export const isFinished = ({ line, forfeit, stated }) =>
  forfeit !== null || stated !== undefined || line.positions[line.moves.length].over;

/**
 * Whether a line starts from another position than its board's standard start. Only then does the
 * transcript begin with the position.
 * @param {LineDetails} line
 */
export const hasOwnStart = ({ transcript, start }) => transcript.startsWith(start);

/**
 * Whether the move at index `at` is a forced pass: the side to move could not place a disc.
 * @param {LineDetails} line
 * @param {number} at
 */
export const isForced = ({ moves, positions }, at) =>
  moves[at] === "pass" && Object.keys(positions[at].placements).length === 0;

/**
 * The indices of all moves except forced passes. Only these moves are numbered in the move list.
 * @param {LineDetails} line
 */
export const chosenMoves = (line) => [...line.moves.keys()].filter((at) => !isForced(line, at));

/**
 * Whether the move at index `at` is a pass or a random move, which replaced an illegal move.
 * @param {Game} game
 * @param {number} at
 */
export function isIllegal({ line, faults }, at) {
  const isForbidden = line.moves[at] === "pass" && line.positions[at].pass === null;
  return at in faults || (isForbidden && !isForced(line, at));
}

/**
 * @param {Game} game
 * @param {SideNumber} side
 */
export function illegalCount({ line, faults, unplaced }, side) {
  const own = Object.keys(faults).filter((at) => line.positions[Number(at)].side === side);
  return own.length + unplaced[side];
}

/**
 * The indices of the moves that the judge chose at random.
 * @param {Game} game
 */
export const randomMoves = ({ line, faults }) =>
  Object.keys(faults)
    .map(Number)
    .filter((at) => line.moves[at] !== "pass");

/**
 * Builds the request body that describes a line's first `length` moves (by default, all its moves).
 * @param {Pick<LineDetails, "game" | "goal" | "start" | "moves">} line
 * @param {number} [length]
 * @returns {LineRequest & { moves: string[] }}
 */
export function lineRequest(line, length) {
  const { game, start, moves } = line;
  // Allow illegal passes, because a record may have a pass in place of an illegal move. The engine
  // has already validated these moves.
  return { game, ...goalOf(line), start, moves: moves.slice(0, length), illegal: "pass" };
}

/**
 * A cache key for a line: its start position and its first `length` moves.
 * @param {LineDetails} line
 * @param {number} [length]
 */
export const lineKey = ({ start, moves }, length) => [start, ...moves.slice(0, length)].join();

/**
 * A string that changes whenever the game gets a new move or a forfeit.
 * @param {Game} game
 */
export const progressKey = ({ line, movers, forfeit }) =>
  JSON.stringify([lineKey(line), movers, forfeit?.reason, ...Object.values(goalOf(line))]);
