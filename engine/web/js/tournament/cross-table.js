// Builds the cross table: the points that each bot scored against each of its opponents.

/** @import { TournamentReport } from "../types.js" */
/** @import { BotLink } from "./standings.js" */
import { html, table, tableRow } from "../dom.js";
import { botLabel, points } from "../format.js";
import { breakableName } from "./names.js";
import { groupsOf, pairingOf, scoreOf } from "./pairing.js";
import { rowHeading } from "./standings.js";

/** A cross table with more bots than this is too wide to read. */
export const MAX_CROSS_TABLE_BOTS = 16;

/**
 * @typedef {object} Options
 * @property {number} [chosen] the index of the pairing to highlight, whose games are listed
 * @property {BotLink} [link] makes each score a link. Without `link`, each score is a button whose
 *   `data-key` is the pairing's index.
 * @property {number[]} [from] how many rows and how many columns to skip
 */

/**
 * The bots of the rows and the bots of the columns, best first, each with its index in the
 * standings. A gauntlet has a row for each challenger, and a column for each opponent.
 * @param {TournamentReport} report
 */
export function axesOf(report) {
  const places = report.standings.map(({ name }, index) => ({ name, index }));
  return groupsOf(report).map((names) => places.filter(({ name }) => names.includes(name)));
}

/**
 * @param {TournamentReport} report
 * @param {Options} options
 */
export function crossTable(report, { chosen, link, from = [0, 0] }) {
  /** @type {(name: string, opponent: string) => HTMLElement | null} */
  const cell = (name, opponent) => {
    const score = scoreOf(report, name, opponent);
    if (!score) return null;
    const pairing = pairingOf(report, name, opponent);
    const [taken, lead] = [points(score.points), (2 * score.points) / score.games - 1];
    const button = html(
      link ? "a" : "button",
      {
        class: lead > 0 ? "button ahead" : "button behind",
        href: link?.(name, opponent),
        "data-key": pairing,
        "aria-current": pairing === chosen && "true",
        "aria-label": botLabel(`${taken} of ${score.games} for ${name} against ${opponent}`),
      },
      taken,
    );
    button.style.setProperty("--strength", `${Math.abs(lead) * 42}%`);
    return button;
  };
  const [down, across] = axesOf(report).map((places, axis) =>
    places.slice(from[axis], from[axis] + MAX_CROSS_TABLE_BOTS),
  );
  const headings = across.map(({ name, index }) => {
    // A gauntlet's opponents have no rows that would explain their numbers.
    const label = report.header.gauntlet
      ? html("span", { class: "name" }, ...breakableName(name))
      : String(index + 1);
    return html("th", { scope: "col", title: botLabel(name) }, label);
  });
  const rows = down.map(({ name, index }) => {
    const scores = across.map((opponent) => cell(name, opponent.name));
    return tableRow({}, rowHeading(name, index, link?.(name)), scores);
  });
  return table({ class: "cross" }, ["Bot", ...headings], rows);
}
