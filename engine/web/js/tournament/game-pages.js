// Finding a page of one pairing's games. A shard or a stopped run has gaps in their numbers.

/** @import { Played, Report } from "../types.js" */
import * as api from "../api.js";

const PAGE = 50;
/** The most numbers that one request may span. */
const WIDEST_SPAN = 1000;

/**
 * @typedef {object} Page
 * @property {Played[]} games
 * @property {number | null} next the number of the game after them, if there is one
 */

/**
 * @param {{ id: number, report: Report, pairing: number }} where
 * @param {number[]} starts the number at which each page begins, up to the wanted one
 * @param {AbortSignal} signal
 * @returns {Promise<Page>}
 */
export async function fetchPage({ id, report, pairing }, starts, signal) {
  const earlier = starts.length - 1;
  const end = (pairing + 1) * report.header.games;
  // A large field's report leaves the pairings out, and then this is only a bound.
  const played = pairing < 0 ? 0 : (report.pairings[pairing]?.games ?? report.played);
  const wanted = Math.min(PAGE + 1, played - earlier * PAGE);

  /** @type {Played[]} */
  const games = [];
  let [from, span] = [starts[earlier], PAGE + 1];
  while (games.length < wanted && from < end) {
    games.push(...(await api.games(id, from, Math.min(span, end - from), signal)).games);
    // Until the end, a gap is a game that is still to come.
    if (report.running) break;
    [from, span] = [from + span, WIDEST_SPAN];
  }
  return { games: games.slice(0, PAGE), next: games.at(PAGE)?.number ?? null };
}
