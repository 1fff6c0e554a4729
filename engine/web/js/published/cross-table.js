// The cross table of the published results. With many bots, the user picks which rows and columns
// to show.

/** @import { TournamentReport } from "../types.js" */
import { byId, fill, html } from "../dom.js";
import { MAX_CROSS_TABLE_BOTS, crossTable } from "../tournament/cross-table.js";
import { botLink } from "./links.js";

/** @param {TournamentReport} report */
export function setUpCrossTable(report) {
  const bots = report.standings.length;
  const selects = ["rows", "columns"].map((id) => byId(`published-${id}`, HTMLSelectElement));
  const show = () => {
    const from = selects.map(({ value }) => Number(value));
    fill(byId("published-cross"), crossTable(report, { link: botLink, from }));
  };
  for (const select of selects) {
    for (let first = 0; first < bots; first += MAX_CROSS_TABLE_BOTS) {
      const last = Math.min(first + MAX_CROSS_TABLE_BOTS, bots);
      const places = last === first + 1 ? `Place ${last}` : `Places ${first + 1}–${last}`;
      select.append(html("option", { value: first }, places));
    }
    select.addEventListener("change", show);
  }
  byId("published-places").hidden = bots <= MAX_CROSS_TABLE_BOTS;
  show();
}
