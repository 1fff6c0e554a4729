// The table of each bot's totals.

/** @import { Standing } from "../types.js" */
import { html } from "../dom.js";
import { number, points } from "../words.js";

/**
 * @typedef {object} Column
 * @property {string} heading
 * @property {(standing: Standing) => string} figure
 * @property {(standings: Standing[]) => boolean} [isNeeded]
 */

/** @type {Column[]} */
const COLUMNS = [
  {
    heading: "Share",
    figure: (it) => (it.games ? `${((100 * it.points) / it.games).toFixed(1)}%` : "–"),
    // The order is by share, which the points show only if all have played as many games.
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
];

/**
 * @param {Standing} standing
 * @param {number} index
 */
export function rowHeading({ name }, index) {
  const rank = html("span", { class: "rank" }, `${index + 1} `);
  return html("th", { scope: "row", title: name }, rank, name);
}

/** @param {Standing[]} standings best first */
export function standingsTable(standings) {
  const columns = COLUMNS.filter(({ isNeeded }) => isNeeded?.(standings) ?? true);
  const headings = ["Bot", ...columns.map(({ heading }) => heading)];
  const rows = standings.map((standing, index) => {
    const figures = columns.map(({ figure }) => html("td", {}, figure(standing)));
    return html("tr", {}, rowHeading(standing, index), ...figures);
  });
  const table = html(
    "table",
    { id: "standings" },
    html("thead", {}, html("tr", {}, ...headings.map((it) => html("th", { scope: "col" }, it)))),
    html("tbody", {}, ...rows),
  );
  const region = { role: "region", "aria-label": "Standings", tabindex: 0 };
  return html("div", { class: "scroller", ...region }, table);
}
