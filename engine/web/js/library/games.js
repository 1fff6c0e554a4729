// Saves games to the library without duplicates, and restores saved games.

/** @import { Game } from "../game/game.js" */
/** @import { LineDetails } from "../types.js" */
/** @import { SavedGame } from "./storage.js" */
import * as api from "../api.js";
import { boardName, colour } from "../format.js";
import { UNKNOWN, chosenMoves, lineRequest } from "../game/game.js";
import { resultOf, titleOf } from "../game/names.js";
import { fileNameOf } from "../game/pgn.js";
import { fewestWin, goalOf } from "../goal.js";
import * as storage from "./storage.js";

/**
 * A game as the library stores it: without the positions, which the engine can recompute.
 * @typedef {Omit<Game, "line"> & { line: Pick<LineDetails, "game" | "goal" | "start" | "moves"> }}
 *   PackedGame
 */

/**
 * The queue of games to save. Two bots can move faster than the browser can store each new state of
 * their game.
 * @type {Game[]}
 */
let waiting = [];
let stored = Promise.resolve();

/**
 * Saves a game to the library, replacing earlier states of the same game. Does nothing if the game
 * has no moves, or is only the beginning of a game that is already saved.
 * @param {Game} game
 * @param {{ isPosition?: boolean }} [options] `isPosition` saves a game even if it has no moves
 */
export function saveGame(game, { isPosition = false } = {}) {
  const isBlank = chosenMoves(game.line).length === 0 && !isPosition;
  if (isBlank || waiting.some((it) => contains(it, game))) return;
  waiting = [...waiting.filter((it) => !contains(game, it)), game];
  stored = stored.then(storeNextAlone).catch(reportError);
}

/** Returns a promise that resolves when all the queued games have been saved. */
export const allSaved = () => stored;

/**
 * @param {SavedGame} item
 * @returns {Promise<Game>}
 */
export async function unpack({ content }) {
  return { ...content, line: await api.trace(lineRequest(content.line)) };
}

/**
 * Keeps other tabs waiting meanwhile. Two tabs could otherwise both replace one saved game, each
 * with its own continuation. A page that is served over plain HTTP has no locks.
 */
async function storeNextAlone() {
  await (navigator.locks?.request("reversi.games", storeNext) ?? storeNext());
}

async function storeNext() {
  const game = waiting.shift();
  if (!game) return;
  const saved = (await storage.list()).filter((item) => item.kind === "game");
  if (saved.some(({ content }) => contains(content, game))) return;
  const [first, ...others] = saved.filter(({ content }) => contains(game, content));
  if (await storage.save(pack(game, first?.id ?? newId()))) {
    for (const { id } of others) await storage.remove(id);
  }
}

/** Makes a random id. `crypto.randomUUID` is unavailable on pages served over plain HTTP. */
const newId = () => `game-${crypto.getRandomValues(new BigUint64Array(1))[0]}`;

/**
 * @param {Game} game
 * @param {string} id
 * @returns {SavedGame}
 */
function pack(game, id) {
  const { game: board, start, moves } = game.line;
  const { title, facts } =
    chosenMoves(game.line).length > 0 ? gameLabel(game) : positionLabel(game);
  return {
    id,
    kind: "game",
    title,
    detail: [boardName(board), ...facts, game.event, game.date].filter(Boolean).join(" · "),
    fileName: fileNameOf(game),
    content: { ...game, line: { game: board, ...goalOf(game.line), start, moves } },
  };
}

/** @param {Game} game */
function gameLabel(game) {
  const { title, remark } = titleOf(game);
  const goal = fewestWin(game.line) && "Fewest discs win";
  return { title, facts: [goal, game.isTried && "Moves tried in Study", remark, resultOf(game)] };
}

/** @param {Game} game */
function positionLabel({ line }) {
  const { side, discs, over } = line.positions[line.moves.length];
  const title = over ? "A final position" : `A position with ${colour(side)} to move`;
  return { title, facts: [`${discs[0]} black and ${discs[1]} white`] };
}

/**
 * Whether `whole` has all the moves and details of `part`, so that `part` need not be saved too.
 * @param {PackedGame} whole
 * @param {PackedGame} part
 */
function contains(whole, part) {
  const { start, moves } = part.line;
  /** @type {(move: string, at: number) => boolean} */
  const isShared = (move, at) =>
    move === whole.line.moves[at] &&
    [UNKNOWN, whole.movers[at]].includes(part.movers[at]) &&
    [undefined, whole.faults[at]].includes(part.faults[at]) &&
    [null, whole.ms?.[at]].includes(part.ms?.[at] ?? null);
  /** @param {PackedGame} game */
  const ending = ({ line, forfeit, players }) =>
    forfeit && JSON.stringify([line.moves.length, forfeit.side, forfeit.reason, players]);
  return (
    start === whole.line.start &&
    part.line.goal === whole.line.goal &&
    moves.every(isShared) &&
    (part.isTried || !whole.isTried) &&
    [null, ending(whole)].includes(ending(part)) &&
    [undefined, whole.stated?.result].includes(part.stated?.result) &&
    (part.opening ?? 0) <= (whole.opening ?? 0) &&
    [null, whole.event].includes(part.event) &&
    [null, whole.date].includes(part.date) &&
    part.unplaced.every((count, side) => count <= whole.unplaced[side])
  );
}
