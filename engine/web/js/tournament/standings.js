// Builds the standings table, with each bot's points, wins, draws and losses.

/** @import { Standing } from "../types.js" */
import { html, scroller, table, tableRow } from "../dom.js";
import { number, points, share, signed } from "../format.js";
import { breakableName } from "./names.js";

/** The room that a narrow screen needs for a letter of a heading, and for a digit of a figure. */
const [LETTER_REM, DIGIT_REM] = [0.38, 0.52];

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

/** @type {Column} */
const RATING = {
  heading: "Rating",
  figure: (it) => (it.rating === null ? "–" : signed(it.rating)),
};

/** @type {Column[]} */
const COLUMNS = [
  {
    heading: "Score",
    figure: share,
    // Show the percentage if the bots have played different numbers of games, since their points
    // cannot then be compared.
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
 * @param {{ id: string, link?: BotLink, isByRating?: boolean }} options `isByRating` adds the
 *   ratings, for standings whose order the points do not explain
 */
export function standingsTable(standings, { id, link, isByRating }) {
  const columns = COLUMNS.filter(({ isNeeded }) => isNeeded?.(standings) ?? true);
  if (isByRating) columns.unshift(RATING);
  const headings = ["Bot", ...columns.map(({ heading }) => heading)];
  const rows = standings.map((standing, index) => {
    const figures = columns.map(({ figure }) => figure(standing));
    return tableRow({}, rowHeading(standing.name, index, link?.(standing.name)), figures);
  });
  return scroller("Standings", rankedTable(id, headings, rows));
}

/**
 * Builds a table of bots. On a narrow screen, each bot's name goes above the bot's figures, and the
 * figures wrap. A column has one width in all rows, so that the headings wrap in the same place.
 * @param {string} id
 * @param {string[]} headings
 * @param {HTMLTableRowElement[]} rows
 */
export function rankedTable(id, headings, rows) {
  const element = table({ id, class: "figures standings" }, headings, rows);
  for (let column = 1; column < headings.length; column++) {
    const letters = Math.max(...headings[column].split(" ").map(({ length }) => length));
    const digits = Math.max(...rows.map(({ cells }) => cells[column].textContent?.length ?? 0));
    const width = `${Math.max(letters * LETTER_REM, digits * DIGIT_REM).toFixed(2)}rem`;
    for (const { cells } of element.rows) cells[column].style.setProperty("--width", width);
  }
  return element;
}
