// Builds the cross table: the points that each bot scored against each other bot.

/** @import { TournamentReport } from "../types.js" */
/** @import { BotLink } from "./standings.js" */
import { html, table, tableRow } from "../dom.js";
import { botLabel, points } from "../format.js";
import { pairingOf, scoreOf } from "./pairing.js";
import { rowHeading } from "./standings.js";

/** A cross table with more bots than this is too wide to read. */
export const MAX_CROSS_TABLE_BOTS = 16;

/**
 * @typedef {object} Options
 * @property {number} [chosen] the index of the pairing to highlight, whose games are listed
 * @property {BotLink} [link] makes each score a link. Without `link`, each score is a button whose
 *   `data-key` is the pairing's index.
 * @property {number[]} [from] the indices in the standings of the first row and the first column
 */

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
  const places = report.standings.map(({ name }, index) => ({ name, index }));
  const [down, across] = from.map((first) => places.slice(first, first + MAX_CROSS_TABLE_BOTS));
  const headings = across.map(({ name, index }) =>
    html("th", { scope: "col", title: botLabel(name) }, String(index + 1)),
  );
  const rows = down.map(({ name, index }) => {
    const scores = across.map((opponent) => cell(name, opponent.name));
    return tableRow({}, rowHeading(name, index, link?.(name)), scores);
  });
  return table({ class: "cross" }, ["Bot", ...headings], rows);
}
