// Fetches one page of a pairing's games. The games' numbers may have gaps, if the record is one
// shard of a tournament or the tournament was stopped.

/** @import { Played, TournamentReport } from "../types.js" */
import * as api from "../api.js";

const PAGE = 50;
/** The largest range of game numbers that one request may cover. */
const MAX_SPAN = 1000;

/**
 * @typedef {object} Page
 * @property {Played[]} games
 * @property {number | null} next the number of the first game on the next page, if there is a next
 *   page
 */

/**
 * @param {{ id: number, report: TournamentReport, pairing: number }} where
 * @param {number[]} starts the first game number of each page, up to and including the wanted page
 * @param {AbortSignal} signal
 * @returns {Promise<Page>}
 */
export async function fetchPage({ id, report, pairing }, starts, signal) {
  const earlier = starts.length - 1;
  const end = (pairing + 1) * report.header.games;
  // With many bots the report omits the pairings. The total of games is then used as an upper
  // bound.
  const played = pairing < 0 ? 0 : (report.pairings[pairing]?.games ?? report.played);
  const wanted = Math.min(PAGE + 1, played - earlier * PAGE);

  /** @type {Played[]} */
  const games = [];
  let [from, span] = [starts[earlier], PAGE + 1];
  while (games.length < wanted && from < end) {
    games.push(...(await api.games(id, from, Math.min(span, end - from), signal)).games);
    // While the tournament runs, a missing number is a game not yet played, so do not search
    // further.
    if (report.running) break;
    [from, span] = [from + span, MAX_SPAN];
  }
  return { games: games.slice(0, PAGE), next: games.at(PAGE)?.number ?? null };
}
