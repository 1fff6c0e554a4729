// The table of each bot's totals.

/** @import { Standing } from "../types.js" */
import { html } from "../dom.js";
import { number, points } from "../words.js";

/** @type {[heading: string, figure: (standing: Standing) => string][]} */
const COLUMNS = [
  ["Points", (it) => points(it.points)],
  ["Wins", (it) => number(it.wins)],
  ["Draws", (it) => number(it.draws)],
  ["Losses", (it) => number(it.losses)],
  ["Pieces", (it) => number(it.pieces)],
  ["Forfeits", (it) => number(it.forfeits)],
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
  const columns = standings.some((it) => it.forfeits > 0) ? COLUMNS : COLUMNS.slice(0, -1);
  const headings = ["Bot", ...columns.map(([heading]) => heading)];
  const rows = standings.map((standing, index) => {
    const figures = columns.map(([, figure]) => html("td", {}, figure(standing)));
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
