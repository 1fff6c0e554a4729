// The cross table.

/** @import { Report } from "../types.js" */
import { html } from "../dom.js";
import { points } from "../words.js";
import { rowHeading } from "./standings.js";

/** With more bots than this, the table is too wide to read. */
export const MOST_CROSSED = 16;

/**
 * The place in the schedule of two bots' pairing, or -1.
 * @param {Report} report
 * @param {string} one
 * @param {string} another
 */
export function pairingOf({ header: { bots } }, one, another) {
  const places = [one, another].map((name) => bots.findIndex((bot) => bot.name === name));
  const [first, second] = [Math.min(...places), Math.max(...places)];
  const earlier = first * bots.length - (first * (first + 1)) / 2;
  return first === second ? -1 : earlier + second - first - 1;
}

/**
 * Each score is a button whose key is its pairing.
 * @param {Report} report
 * @param {number} chosen the pairing whose games are on show
 */
export function crossTable(report, chosen) {
  const { standings, pairings } = report;
  /** @type {(row: number, column: number) => HTMLElement | false} */
  const score = (row, column) => {
    const [name, opponent] = [standings[row].name, standings[column].name];
    const pairing = pairingOf(report, name, opponent);
    const match = pairings[pairing];
    if (!match?.games) return false;
    // Between two withdrawn bots nobody scores, so one's losses are not the other's wins.
    const isVoid = match.bots.every((bot) => Object.hasOwn(report.withdrawn, bot));
    const taken = match.bots[0] === name || isVoid ? match.points : match.games - match.points;
    const lead = (2 * taken) / match.games - 1;
    const button = html(
      "button",
      {
        class: lead > 0 ? "ahead" : "behind",
        "data-key": pairing,
        "aria-current": pairing === chosen && "true",
        "aria-label": `${points(taken)} of ${match.games} for ${name} against ${opponent}`,
      },
      points(taken),
    );
    button.style.setProperty("--strength", `${Math.abs(lead) * 42}%`);
    return button;
  };
  const headings = standings.map(({ name }, index) =>
    html("th", { scope: "col", title: name }, String(index + 1)),
  );
  const rows = standings.map((standing, row) => {
    const cells = standings.map((_, column) => html("td", {}, score(row, column)));
    return html("tr", {}, rowHeading(standing, row), ...cells);
  });
  return html(
    "table",
    { class: "cross" },
    html("thead", {}, html("tr", {}, html("th", { scope: "col" }, "Bot"), ...headings)),
    html("tbody", {}, ...rows),
  );
}
