// Putting games into the library, each only once, and taking them out again.

/** @import { Game } from "../game/game.js" */
/** @import { Line } from "../types.js" */
/** @import { SavedGame } from "./storage.js" */
import * as api from "../api.js";
import { boardName } from "../format.js";
import { UNKNOWN, chosenMoves, lineRequest } from "../game/game.js";
import { namesOf, resultOf } from "../game/names.js";
import { fileNameOf } from "../game/pgn.js";
import * as storage from "./storage.js";

/**
 * A game without what the engine can work out again.
 * @typedef {Omit<Game, "line"> & { line: Pick<Line, "game" | "start" | "moves"> }} PackedGame
 */

/** @type {Game[]} Two bots move faster than a browser stores. */
let waiting = [];
let stored = Promise.resolve();

/**
 * Keeps a game in place of its earlier states, unless it is empty or part of one that is saved.
 * @param {Game} game
 */
export function saveGame(game) {
  if (chosenMoves(game.line).length === 0 || waiting.some((it) => contains(it, game))) return;
  waiting = [...waiting.filter((it) => !contains(game, it)), game];
  stored = stored.then(storeNext).catch(reportError);
}

/** Resolves once the library has every game that it was given. */
export const allSaved = () => stored;

/**
 * @param {SavedGame} item
 * @returns {Promise<Game>}
 */
export async function unpack({ content }) {
  return { ...content, line: await api.trace(lineRequest(content.line)) };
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

/** `crypto.randomUUID` is missing on plain http. */
const newId = () => `game-${crypto.getRandomValues(new BigUint64Array(1))[0]}`;

/**
 * @param {Game} game
 * @param {string} id
 * @returns {SavedGame}
 */
function pack(game, id) {
  const { game: board, start, moves } = game.line;
  const facts = [boardName(board), game.isTried && "A tried line", resultOf(game)];
  return {
    id,
    kind: "game",
    title: namesOf(game).join(" against "),
    detail: [...facts, game.event, game.date].filter(Boolean).join(" · "),
    fileName: fileNameOf(game),
    content: { ...game, line: { game: board, start, moves } },
  };
}

/**
 * Whether one game tells all that another does.
 * @param {PackedGame} whole
 * @param {PackedGame} part
 */
function contains(whole, part) {
  const { start, moves } = part.line;
  /** @type {(move: string, at: number) => boolean} */
  const isShared = (move, at) =>
    move === whole.line.moves[at] &&
    [UNKNOWN, whole.movers[at]].includes(part.movers[at]) &&
    [undefined, whole.faults[at]].includes(part.faults[at]);
  /** @param {PackedGame} game */
  const ending = ({ line, forfeit, players }) =>
    forfeit && JSON.stringify([line.moves.length, forfeit.side, forfeit.reason, players]);
  return (
    start === whole.line.start &&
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
