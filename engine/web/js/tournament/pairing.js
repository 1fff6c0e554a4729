// Two bots' pairing, from either side.

/** @import { Report } from "../types.js" */

/**
 * The place in the schedule of two bots' pairing, or -1.
 * @param {Report} report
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
 * How a bot has done against an opponent, if they have played.
 * @param {Report} report
 * @param {string} name
 * @param {string} opponent
 */
export function scoreOf(report, name, opponent) {
  const match = report.pairings[pairingOf(report, name, opponent)];
  if (!match?.games) return null;
  const { games, points, wins, draws, losses } = match;
  // Between two withdrawn bots nobody scores, so one's losses are not the other's wins.
  const isVoid = match.bots.every((bot) => Object.hasOwn(report.withdrawn, bot));
  return match.bots[0] === name || isVoid
    ? { games, points, wins, draws, losses }
    : { games, points: games - points, wins: losses, draws, losses: wins };
}
