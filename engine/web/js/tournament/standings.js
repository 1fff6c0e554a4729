// Builds the standings table, with each bot's points, wins, draws and losses.

/** @import { Standing } from "../types.js" */
import { html, scroller, table, tableRow } from "../dom.js";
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

/**
 * A column that is left out if its count is 0 for every bot.
 * @type {(heading: string, key: "forfeits" | "illegal" | "walkovers") => Column}
 */
const faultColumn = (heading, key) => ({
  heading,
  figure: (it) => number(it[key]),
  isNeeded: (all) => all.some((it) => it[key] > 0),
});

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
  faultColumn("Forfeits", "forfeits"),
  faultColumn("Illegal moves", "illegal"),
  faultColumn("Walkovers", "walkovers"),
];

/**
 * @param {string} name
 * @param {number} index the bot's place counted from 0, or -1 for a bot that has no place
 * @param {string} [href]
 */
export function rowHeading(name, index, href) {
  const rank = html("span", { class: "rank" }, index >= 0 && `${index + 1} `);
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
    const figures = columns.map(({ figure }) => figure(standing));
    return tableRow({}, rowHeading(standing.name, index, link?.(standing.name)), figures);
  });
  return scroller("Standings", rankedTable(id, headings, rows));
}

/**
 * Builds a table of bots. On a narrow screen, each bot's name goes above the bot's figures.
 * @param {string} id
 * @param {string[]} headings
 * @param {HTMLElement[]} rows
 */
export function rankedTable(id, headings, rows) {
  const element = table({ id, class: "figures standings" }, headings, rows);
  element.style.setProperty("--figures", String(headings.length - 1));
  return element;
}
