// Looks up the pairing of two bots in a tournament's report, with the bots in either order.

/** @import { TournamentReport } from "../types.js" */

/**
 * The names of the bots that can be the first of a pairing, and of those that can be the second. In
 * a gauntlet these are the challengers and their opponents. Otherwise each group has all the bots.
 * @param {TournamentReport} report
 */
export function groupsOf({ header: { bots, gauntlet } }) {
  const names = bots.map(({ name }) => name);
  return gauntlet ? [names.slice(0, gauntlet), names.slice(gauntlet)] : [names, names];
}

/**
 * The index of two bots' pairing in the schedule, or -1 if the two do not play each other.
 * @param {TournamentReport} report
 * @param {string} one
 * @param {string} another
 */
export function pairingOf({ header: { bots, gauntlet } }, one, another) {
  const places = [one, another].map((name) => bots.findIndex((bot) => bot.name === name));
  const [first, second] = [Math.min(...places), Math.max(...places)];
  if (gauntlet) {
    const isPaired = first < gauntlet && gauntlet <= second;
    return isPaired ? first * (bots.length - gauntlet) + second - gauntlet : -1;
  }
  const earlier = first * bots.length - (first * (first + 1)) / 2;
  return first === second ? -1 : earlier + second - first - 1;
}

/**
 * Whether the schedule has games between two bots.
 * @type {(report: TournamentReport, one: string, another: string) => boolean}
 */
export const arePaired = (report, one, another) => pairingOf(report, one, another) >= 0;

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
