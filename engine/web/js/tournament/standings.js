// Builds the standings table, with each bot's points, wins, draws and losses.

/** @import { Standing } from "../types.js" */
import { html, scroller, table } from "../dom.js";
import { number, points, share } from "../format.js";
import { breakableName } from "./names.js";

/**
 * Returns the link to a bot's page, or to the bot's games against one opponent.
 * @typedef {(bot: string, against?: string) => string} BotLink
 */

/**
 * @typedef {object} Column
 * @property {string} heading
 * @property {(standing: Standing) => string} figure
 * @property {(standings: Standing[]) => boolean} [isNeeded]
 */

/** @type {Column[]} */
const COLUMNS = [
  {
    heading: "Score",
    figure: share,
    // Bots are ranked by percentage score. Show the percentage if the bots have played different
    // numbers of games, since the points alone would not explain the order.
    isNeeded: (all) => all.some((it) => it.games !== all[0].games),
  },
  { heading: "Points", figure: (it) => points(it.points) },
  { heading: "Wins", figure: (it) => number(it.wins) },
  { heading: "Draws", figure: (it) => number(it.draws) },
  { heading: "Losses", figure: (it) => number(it.losses) },
  { heading: "Pieces", figure: (it) => number(it.pieces) },
  {
    heading: "Forfeits",
    figure: (it) => number(it.forfeits),
    isNeeded: (all) => all.some((it) => it.forfeits > 0),
  },
  {
    heading: "Illegal moves",
    figure: (it) => number(it.illegal),
    isNeeded: (all) => all.some((it) => it.illegal > 0),
  },
  {
    heading: "Walkovers",
    figure: (it) => number(it.walkovers),
    isNeeded: (all) => all.some((it) => it.walkovers > 0),
  },
];

/**
 * @param {string} name
 * @param {number} index
 * @param {string} [href]
 */
export function rowHeading(name, index, href) {
  const rank = html("span", { class: "rank" }, `${index + 1} `);
  const label = html(href ? "a" : "span", { class: "name", href }, ...breakableName(name));
  return html("th", { scope: "row", title: name }, rank, label);
}

/**
 * @param {Standing[]} standings best first
 * @param {{ id: string, link?: BotLink }} options
 */
export function standingsTable(standings, { id, link }) {
  const columns = COLUMNS.filter(({ isNeeded }) => isNeeded?.(standings) ?? true);
  const headings = ["Bot", ...columns.map(({ heading }) => heading)];
  const rows = standings.map((standing, index) => {
    const figures = columns.map(({ figure }) => html("td", {}, figure(standing)));
    return html("tr", {}, rowHeading(standing.name, index, link?.(standing.name)), ...figures);
  });
  const element = table({ id, class: "figures standings" }, headings, rows);
  element.style.setProperty("--figures", String(columns.length));
  return scroller("Standings", element);
}
