// Builds the table of the mean depth and nodes that the bots have reported for their searches.

/** @import { SearchMeans, Standing } from "../types.js" */
/** @import { BotLink } from "./standings.js" */
import { html, scroller, tableRow } from "../dom.js";
import { number, toTenths } from "../format.js";
import { rankedTable, rowHeading } from "./standings.js";

/**
 * A bot's figures, each under its heading. A figure that the bot has not reported is `null`.
 * @param {SearchMeans} search
 */
export const searchFigures = ({ depth, nodes }) => ({
  "Mean depth": depth === null ? null : toTenths(depth),
  "Mean nodes": nodes === null ? null : number(Math.round(nodes)),
});

/**
 * A row for each bot that has reported a depth or nodes. Empty if no bot has.
 * @param {Standing[]} standings best first
 * @param {{ id: string, link?: BotLink }} options those of the standings table
 */
export function searchMeans(standings, { id, link }) {
  const bots = standings.flatMap(({ name, search }, index) =>
    search ? [{ name, index, figures: searchFigures(search) }] : [],
  );
  if (bots.length === 0) return [];
  const rows = bots.map(({ name, index, figures }) => {
    const cells = Object.values(figures).map((figure) => figure ?? "–");
    return tableRow({}, rowHeading(name, index, link?.(name)), cells);
  });
  const table = rankedTable(`${id}-search`, ["Bot", ...Object.keys(bots[0].figures)], rows);
  return [html("h3", {}, "Search"), scroller("Search", table)];
}
