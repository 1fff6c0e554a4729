// One bot's page in the published results: the bot's totals, and its score against each opponent.

/** @import { Standing, TournamentReport } from "../types.js" */
import { html, scroller, table, tableRow } from "../dom.js";
import { number, points, share } from "../format.js";
import { arePaired, scoreOf } from "../tournament/pairing.js";
import { searchFigures } from "../tournament/search-means.js";
import { rowHeading } from "../tournament/standings.js";
import { withdrawal } from "../tournament/summary.js";
import { controlCaption, timeFigures } from "../tournament/time-use.js";
import { botLink } from "./links.js";

/**
 * @param {TournamentReport} report
 * @param {Standing} standing
 */
export function totals({ standings, ratings, withdrawn }, standing) {
  const { name, games, wins, draws, losses, pieces, forfeits, illegal, search, time } = standing;
  const figures = Object.entries({
    Points: `${points(standing.points)} of ${number(games)}`,
    Score: share(standing),
    Rating: ratings[standings.indexOf(standing)],
    Wins: number(wins),
    Draws: number(draws),
    Losses: number(losses),
    Pieces: number(pieces),
    Forfeits: forfeits > 0 && number(forfeits),
    "Illegal moves": illegal > 0 && number(illegal),
    ...(search && searchFigures(search)),
    ...(time && timeFigures(time)),
  }).map(
    ([term, figure]) => figure && html("div", {}, html("dt", {}, term), html("dd", {}, figure)),
  );
  return [
    Object.hasOwn(withdrawn, name) &&
      html("p", { class: "fault" }, withdrawal(name, withdrawn[name])),
    html("dl", { class: "totals" }, ...figures),
    time && controlCaption(time),
  ];
}

/**
 * The table of a bot's score against each opponent. Each opponent's name links to their games.
 * @param {TournamentReport} report
 * @param {string} bot
 * @param {string} against the opponent whose games are listed
 */
export function opponentsTable(report, bot, against) {
  const rows = report.standings.flatMap(({ name }, index) => {
    if (!arePaired(report, bot, name)) return [];
    const score = scoreOf(report, bot, name) ?? { points: 0, wins: 0, draws: 0, losses: 0 };
    const figures = [points(score.points), ...[score.wins, score.draws, score.losses].map(number)];
    const heading = rowHeading(name, index, botLink(bot, name));
    return [tableRow({ "aria-current": name === against && "true" }, heading, figures)];
  });
  const headings = ["Against", "Points", "Wins", "Draws", "Losses"];
  return scroller("Opponents", table({ id: "opponents", class: "figures" }, headings, rows));
}
