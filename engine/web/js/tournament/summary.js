// The summary of a tournament's results, shared by the Tournament view and the Results view.

/** @import { TournamentReport } from "../types.js" */
import { html } from "../dom.js";
import { botLabel } from "../format.js";
import { matchScore } from "./match-score.js";
import { ratingsPlot } from "./ratings.js";
import { searchMeans } from "./search-means.js";
import { standingsTable } from "./standings.js";
import { timeUse } from "./time-use.js";

/**
 * @param {string} name
 * @param {string} reason
 */
export const withdrawal = (name, reason) =>
  `${botLabel(name)} was withdrawn${reason ? `: ${reason}` : "."}`;

/**
 * Builds the standings and the engine's conclusions, plus the score of a two-bot match or the
 * ratings of more bots. The bots' searches and their use of time follow, if those are known.
 * @param {TournamentReport} report
 * @param {Parameters<typeof standingsTable>[1]} options
 */
export function summary(report, options) {
  const { header, standings, pairings, conclusions, withdrawn, failure } = report;
  const match = standings.length === 2 ? pairings[0] : null;
  // The conclusions already name the withdrawn bots, so list those bots only if there are none.
  const faults = Object.entries(conclusions.length > 0 ? {} : withdrawn)
    .map(([name, reason]) => withdrawal(name, reason))
    .concat(failure ?? []);
  return [
    ...faults.map((fault) => html("p", { class: "fault" }, fault)),
    ...(match ? matchScore(match) : []),
    standingsTable(standings, { ...options, isByRating: !match && Boolean(header.gauntlet) }),
    conclusions.length > 0 &&
      html("div", { class: "stack conclusions" }, ...conclusions.map(conclusion)),
    ...(match ? [] : ratingsPlot(report)),
    ...searchMeans(standings, options),
    ...timeUse(standings, options),
  ];
}

/** @param {string} text */
function conclusion(text) {
  const verdict = text.match(/^(PASS(?=, quality)|FAIL(?=:))/)?.[0];
  return html(
    "p",
    { class: verdict && "verdict", "data-passed": verdict === "PASS" },
    botLabel(text),
  );
}
