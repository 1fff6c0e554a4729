// What is said of a tournament as a whole, be it the visitor's or a published one.

/** @import { Report } from "../types.js" */
import * as api from "../api.js";
import { html } from "../dom.js";
import { save } from "../files.js";
import { boardName, count, number } from "../words.js";
import { duel, verdict } from "./duel.js";
import { ratingsPlot } from "./ratings.js";
import { standingsTable } from "./standings.js";

/** @param {Report} report */
const matchOf = ({ standings, pairings }) => (standings.length === 2 ? pairings[0] : null);

/** @param {Report} report */
export const titleOf = (report) =>
  matchOf(report)?.bots.join(" against ") ?? `Round robin of ${report.standings.length} bots`;

/** @param {Report} report */
export function extent({ header, running, played, missing }) {
  const games = count(played + missing, "game");
  const share = missing ? `${running ? "" : "Stopped after "}${number(played)} of ${games}` : games;
  const isEven = header.bots.length === 2 && !missing && played % 2 === 0;
  const parts = [
    `${share} on ${boardName(header.game)}`,
    isEven && `${number(played / 2)} with each colour`,
    header.openings && `openings ${header.openings}`,
    `seed ${header.seed}`,
  ];
  return parts.filter(Boolean).join(", ");
}

/**
 * @param {string} name
 * @param {string} reason
 */
export const withdrawal = (name, reason) =>
  `${name} is withdrawn, and forfeits every game${reason ? `: ${reason}` : "."}`;

/**
 * The faults and the standings, with a match's verdict or a round robin's ratings.
 * @param {Report} report
 * @param {Parameters<typeof standingsTable>[1]} options
 */
export function summary(report, options) {
  const match = matchOf(report);
  const faults = Object.entries(report.withdrawn)
    .map(([name, reason]) => withdrawal(name, reason))
    .concat(report.failure ?? []);
  return [
    ...faults.map((fault) => html("p", { class: "fault" }, fault)),
    ...(match ? duel(match) : []),
    standingsTable(report.standings, options),
    ...(match ? [!report.running && verdict(match)] : ratingsPlot(report.standings)),
  ];
}

/**
 * @param {number} id
 * @param {Report} report
 */
export async function saveRecord(id, { header }) {
  save(await api.record(id), `reversi-${header.game}-seed-${header.seed}.jsonl`);
}
