// What is shown of a tournament as a whole, be it the visitor's or a published one.

/** @import { Report } from "../types.js" */
import { html } from "../dom.js";
import { matchScore } from "./match-score.js";
import { ratingsPlot } from "./ratings.js";
import { standingsTable } from "./standings.js";

/**
 * @param {string} name
 * @param {string} reason
 */
export const withdrawal = (name, reason) => `${name} was withdrawn${reason ? `: ${reason}` : "."}`;

/**
 * The standings and the engine's conclusions, with a match's score or a round robin's ratings.
 * @param {Report} report
 * @param {Parameters<typeof standingsTable>[1]} options
 */
export function summary(report, options) {
  const { standings, pairings, conclusions, withdrawn, failure } = report;
  const match = standings.length === 2 ? pairings[0] : null;
  // Once there are conclusions, they name the withdrawn bots.
  const faults = Object.entries(conclusions.length > 0 ? {} : withdrawn)
    .map(([name, reason]) => withdrawal(name, reason))
    .concat(failure ?? []);
  return [
    ...faults.map((fault) => html("p", { class: "fault" }, fault)),
    ...(match ? matchScore(match) : []),
    standingsTable(standings, options),
    conclusions.length > 0 &&
      html("div", { class: "stack conclusions" }, ...conclusions.map(conclusion)),
    ...(match ? [] : ratingsPlot(report)),
  ];
}

/** @param {string} text */
function conclusion(text) {
  const verdict = text.match(/^(PASS(?=, quality)|FAIL(?=:))/)?.[0];
  return html("p", { class: verdict && "verdict", "data-passed": verdict === "PASS" }, text);
}
