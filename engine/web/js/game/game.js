// A game as one value. It is never changed: each function here gives a new one.

/** @import { Given, Line, Listed, Pair, Played, Side } from "../types.js" */
/** @import { Details } from "./session.js" */
import { other } from "../format.js";

/** @typedef {string | null} Player a name, or `PERSON` or `UNKNOWN` */

/** Whoever is using this page. */
export const PERSON = null;
export const UNKNOWN = "";

/** @typedef {{ side: Side, reason: string, end?: Played["end"], printed?: string }} Forfeit */

/**
 * @typedef {object} Game
 * @property {Line} line
 * @property {Player[]} movers who made each move
 * @property {Pair<Player>} players who had each side when the game last went on
 * @property {Record<number, string>} faults why a move was illegal and counts as a pass, by its place
 * @property {Pair<number>} unplaced each side's illegal moves that a record has only counted
 * @property {Forfeit | null} forfeit
 * @property {{ result: string, text: string }} [stated] its file's result, if its moves give none
 * @property {number} [opening] how many of its moves were imposed, and count against nobody
 * @property {string | null} event
 * @property {string | null} date
 * @property {boolean} isTried whether it has moves that were only tried in Study
 */

/** @type {Pick<Game, "unplaced" | "forfeit" | "event" | "date">} */
const BLANK = { unplaced: [0, 0], forfeit: null, event: null, date: null };

/**
 * A game whose sides have not changed hands.
 * @param {Line} line
 * @param {Pair<Player>} [players]
 * @returns {Game}
 */
export function newGame(line, players = [UNKNOWN, UNKNOWN]) {
  const movers = line.moves.map((_, at) => players[line.positions[at].side]);
  return { ...BLANK, line, movers, players, faults: {}, isTried: false };
}

/**
 * @param {Line} line
 * @param {Details} [details]
 * @returns {Game}
 */
export function recordedGame(line, details) {
  const { names, forfeit = null, illegal = BLANK.unplaced, opening } = details ?? {};
  return { ...newGame(line, names), forfeit, unplaced: illegal, opening };
}

/** What stands for a forfeit's reason in a record that leaves it out. */
const ENDS = {
  illegal: "it made an illegal move",
  crash: "it crashed",
  timeout: "it ran out of time",
  withdrawn: "it is withdrawn",
  resigned: "it resigned",
};

/**
 * @param {Played} played
 * @returns {Forfeit | null}
 */
export function forfeitOf({ end, reason, winner }) {
  if (end === "finished") return null;
  return { side: winner === null ? 0 : other(winner), reason: reason || ENDS[end], end };
}

/**
 * @param {Line} line
 * @param {Listed} listed
 * @returns {Game}
 */
export function listedGame(line, listed) {
  const { bots, illegal, opening, event, date } = listed;
  /** @type {Pair<string>} */
  const names = [bots[0] ?? UNKNOWN, bots[1] ?? UNKNOWN];
  const forfeit = forfeitOf({ ...listed, bots: names });
  const stated = listed.stated ? { result: listed.stated, text: listed.result } : undefined;
  return { ...recordedGame(line, { names, forfeit, illegal, opening }), stated, event, date };
}

/**
 * The game along a line that shares its first `length` moves. Any further ones are `players`'.
 * @param {Game} game
 * @param {number} length
 * @param {Line} line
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
  };
}

/**
 * The same, where the user has tried the further moves for both sides.
 * @param {Game} game
 * @param {number} length
 * @param {Line} line
 * @returns {Game}
 */
export function triedLine(game, length, line) {
  return { ...branch(game, length, line, [PERSON, PERSON]), players: game.players, isTried: true };
}

/** @param {Game} game */
export const isFinished = ({ line, forfeit, stated }) =>
  forfeit !== null || stated !== undefined || line.positions[line.moves.length].over;

/**
 * Whether the side to move at this point had no choice but to pass.
 * @param {Line} line
 * @param {number} at
 */
export const isForced = ({ moves, positions }, at) =>
  moves[at] === "pass" && Object.keys(positions[at].placements).length === 0;

/**
 * The places of the moves that somebody chose. Only those have numbers.
 * @param {Line} line
 */
export const chosenMoves = (line) => [...line.moves.keys()].filter((at) => !isForced(line, at));

/**
 * Whether a move is a pass that stands for an illegal one.
 * @param {Game} game
 * @param {number} at
 */
export function isIllegal({ line, faults }, at) {
  const isForbidden = line.moves[at] === "pass" && line.positions[at].pass === null;
  return at in faults || (isForbidden && !isForced(line, at));
}

/**
 * @param {Game} game
 * @param {Side} side
 */
export function illegalCount({ line, faults, unplaced }, side) {
  const own = Object.keys(faults).filter((at) => line.positions[Number(at)].side === side);
  return own.length + unplaced[side];
}

/**
 * A line's first moves, for a request.
 * @param {Pick<Line, "game" | "start" | "moves">} line
 * @param {number} [length]
 * @returns {Given & { moves: string[] }}
 */
export function lineRequest({ game, start, moves }, length) {
  // The engine has checked them all, and a record may have a pass that stood for an illegal move.
  return { game, start, moves: moves.slice(0, length), illegal: "pass" };
}

/**
 * A text that two lines share if their first `length` moves lead along the same positions.
 * @param {Line} line
 * @param {number} [length]
 */
export const lineKey = ({ start, moves }, length) => [start, ...moves.slice(0, length)].join();

/**
 * A text that changes whenever a game goes on.
 * @param {Game} game
 */
export const progressKey = ({ line, movers, forfeit }) =>
  JSON.stringify([lineKey(line), movers, forfeit?.reason]);
