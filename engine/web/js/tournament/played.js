// Converts a game from a tournament or a test into a game that Study can open.

/** @import { GameToOpen } from "../game/session.js" */
/** @import { Given, Played, Report } from "../types.js" */
import * as api from "../api.js";
import { forfeitOf } from "../game/game.js";

/**
 * @param {Played} played
 * @param {{ game: string }} where
 * @returns {Given}
 */
export const lineOf = ({ start, moves }, { game }) => ({ game, start, moves, illegal: "pass" });

/**
 * @param {Played} played
 * @param {{ game: string }} where
 * @param {AbortSignal} [signal]
 * @returns {Promise<GameToOpen>}
 */
export async function openPlayed(played, where, signal) {
  const line = await api.trace(lineOf(played, where), signal);
  const { bots: names, illegal, opening } = played;
  return { line, details: { names, forfeit: forfeitOf(played), illegal, opening } };
}

/**
 * Opens a tournament's game by its number.
 * @param {{ id: number, report: Report }} tournament
 * @param {number} number
 * @param {AbortSignal} signal
 */
export async function openNumbered({ id, report }, number, signal) {
  const [played] = (await api.games(id, number, 1, signal)).games;
  if (!played) throw new Error(`the record has no game ${number}`);
  return openPlayed(played, report.header, signal);
}
