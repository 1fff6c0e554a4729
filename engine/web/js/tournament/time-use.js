// Builds the table that shows how each bot has used its time under a time control.

/** @import { Standing, TimeUse } from "../types.js" */
/** @import { BotLink } from "./standings.js" */
import { html, scroller, tableRow } from "../dom.js";
import { formatTime, number } from "../format.js";
import { rankedTable, rowHeading } from "./standings.js";

/** @param {number | null} ms `null` if the bot has made no move */
const timeOrDash = (ms) => (ms === null ? "–" : formatTime(ms));

/**
 * A bot's figures, each under its heading.
 * @param {TimeUse} time
 */
export const timeFigures = (time) => ({
  "Mean move": timeOrDash(time.ms_per_move),
  "Longest move": timeOrDash(time.ms_longest),
  "Least time left": timeOrDash(time.ms_least_left),
  "Lost on time": number(time.losses),
});

/** @param {TimeUse} time */
export const controlCaption = ({ control }) =>
  html("p", { class: "muted" }, `Time control: ${control}`);

/**
 * The time control, and a row for each bot. Empty if the tournament has no time control.
 * @param {Standing[]} standings best first
 * @param {{ id: string, link?: BotLink }} options those of the standings table
 */
export function timeUse(standings, { id, link }) {
  const bots = standings.flatMap(({ name, time }, index) => (time ? [{ name, time, index }] : []));
  if (bots.length === 0) return [];
  const first = bots[0].time;
  const isShared = bots.every(({ time }) => time.control === first.control);
  /** @param {TimeUse} time */
  const cells = (time) => ({
    ...timeFigures(time),
    ...(!isShared && { "Time control": time.control }),
  });
  const rows = bots.map(({ name, time, index }) =>
    tableRow({}, rowHeading(name, index, link?.(name)), Object.values(cells(time))),
  );
  const table = rankedTable(`${id}-time`, ["Bot", ...Object.keys(cells(first))], rows);
  table.classList.toggle("with-controls", !isShared);
  return [html("h3", {}, "Time"), isShared && controlCaption(first), scroller("Time", table)];
}
