// Looks up the pairing of two bots in a tournament's report, with the bots in either order.

/** @import { TournamentReport } from "../types.js" */

/**
 * The index of two bots' pairing in the round-robin schedule, or -1 if both names are the same.
 * @param {TournamentReport} report
 * @param {string} one
 * @param {string} another
 */
export function pairingOf({ header: { bots } }, one, another) {
  const places = [one, another].map((name) => bots.findIndex((bot) => bot.name === name));
  const [first, second] = [Math.min(...places), Math.max(...places)];
  const earlier = first * bots.length - (first * (first + 1)) / 2;
  return first === second ? -1 : earlier + second - first - 1;
}

/**
 * The score of the bot `name` against `opponent`, or `null` if the two have not played.
 * @param {TournamentReport} report
 * @param {string} name
 * @param {string} opponent
 */
export function scoreOf(report, name, opponent) {
  const match = report.pairings[pairingOf(report, name, opponent)];
  if (!match?.games) return null;
  const { games, points, wins, draws, losses } = match;
  // If both bots were withdrawn, both lose every game, so wins and losses are not swapped.
  const isVoid = match.bots.every((bot) => Object.hasOwn(report.withdrawn, bot));
  return match.bots[0] === name || isVoid
    ? { games, points, wins, draws, losses }
    : { games, points: games - points, wins: losses, draws, losses: wins };
}
