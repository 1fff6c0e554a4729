// The cross table of the published results. With many bots, the user picks which rows and columns
// to show.

/** @import { TournamentReport } from "../types.js" */
import { byId, fill, html } from "../dom.js";
import { MAX_CROSS_TABLE_BOTS, axesOf, crossTable } from "../tournament/cross-table.js";
import { botLink } from "./links.js";

/** @param {TournamentReport} report */
export function setUpCrossTable(report) {
  const axes = axesOf(report);
  const selects = ["rows", "columns"].map((id) => byId(`published-${id}`, HTMLSelectElement));
  const show = () => {
    const from = selects.map(({ value }) => Number(value));
    fill(byId("published-cross"), crossTable(report, { link: botLink, from }));
  };
  for (const [axis, select] of selects.entries()) {
    const bots = axes[axis];
    for (let first = 0; first < bots.length; first += MAX_CROSS_TABLE_BOTS) {
      const last = Math.min(first + MAX_CROSS_TABLE_BOTS, bots.length) - 1;
      const [best, worst] = [first, last].map((at) => bots[at].index + 1);
      const places = best === worst ? `Place ${best}` : `Places ${best}–${worst}`;
      select.append(html("option", { value: first }, places));
    }
    select.addEventListener("change", show);
  }
  byId("published-places").hidden = axes.every(({ length }) => length <= MAX_CROSS_TABLE_BOTS);
  show();
}
