// Converts a game that the engine has listed, from a file, a tournament or a test, into a `Game`.

/** @import { ListedGame } from "../types.js" */
/** @import { Forfeit, Game } from "./game.js" */
import * as api from "../api.js";
import { SIDES, other } from "../format.js";
import { UNKNOWN, lineRequest, newGame, timesFor } from "./game.js";

/** The default reason for each kind of forfeit, used when a record gives no reason. */
const ENDS = {
  illegal: "the bot made an illegal move",
  crash: "the bot crashed",
  timeout: "the bot ran out of time",
  withdrawn: "the bot was withdrawn",
  resigned: "the player resigned",
};

/**
 * @param {ListedGame} listed
 * @returns {Forfeit | null}
 */
export function forfeitOf({ end, reason, winner }) {
  if (end === "finished") return null;
  const loser = winner === null ? { side: SIDES[0], isMutual: true } : { side: other(winner) };
  return { ...loser, reason: reason || ENDS[end], end };
}

/**
 * @param {ListedGame} listed
 * @param {AbortSignal} [signal]
 * @returns {Promise<Game>}
 */
export async function openListed(listed, signal) {
  const { bots, illegal, opening, event, date } = listed;
  const line = await api.trace(lineRequest(listed), signal);
  const game = newGame(line, [bots[0] ?? UNKNOWN, bots[1] ?? UNKNOWN]);
  const stated = listed.stated ? { result: listed.stated, text: listed.result } : undefined;
  const [forfeit, ms] = [forfeitOf(listed), timesFor(line, listed.ms)];
  const faults = Object.fromEntries(listed.random?.map((at) => [at, ""]) ?? []);
  const unplaced = listed.random ? game.unplaced : illegal;
  return { ...game, forfeit, faults, unplaced, opening, ms, stated, event, date };
}

/**
 * Opens a tournament's game by its number.
 * @param {number} id the tournament's id in the engine
 * @param {number} number
 * @param {AbortSignal} signal
 */
export async function openNumbered(id, number, signal) {
  const [played] = (await api.games(id, number, 1, signal)).games;
  if (!played) throw new Error(`the record has no game ${number}`);
  return openListed(played, signal);
}
