// Builds the HTML elements for each part of a bot's test report.

/** @import { CheckReport, LostGame, Match, TestAnswer } from "../types.js" */
import { html, scroller, table, tableRow } from "../dom.js";
import { boardName, count, number } from "../format.js";

/**
 * Creates a monospaced block, for text such as a board diagram.
 * @param {string} text
 */
const diagram = (text) => html("pre", { class: "diagram", tabindex: 0 }, text.trimEnd());

/** @param {{ faults: string[], warnings: string[] }} found */
const remarks = ({ faults, warnings }) => [
  ...faults.map(fault),
  ...warnings.map((warning) => html("p", { class: "caution" }, `Warning: ${warning}`)),
];

/**
 * Shows an error. If the error names a line of the code, a button has that line as its `data-key`.
 * @param {string} text the error on its first line, then optionally the position and the bot's
 *   output
 */
export function fault(text) {
  const [reason, ...rest] = text.trimEnd().split("\n");
  const line = reason.match(/\bline (\d+)/)?.[1];
  return html(
    "div",
    { class: "fault" },
    html("p", {}, reason),
    line && html("button", { "data-key": line }, `Go to line ${line}`),
    rest.length > 0 && diagram(rest.join("\n")),
  );
}

/** @param {TestAnswer} tested */
export function matches(tested) {
  const headings = ["Against", "Wins", "Draws", "Losses", "Pieces"];
  const scores = table({ class: "figures" }, headings, tested.matches.map(row));
  return [scroller("Matches", scores), ...remarks(tested)];
}

/** @param {Match} match */
function row({ bots, wins, draws, losses, pieces }) {
  const figures = [...[wins, draws, losses].map(number), pieces.join("–")];
  return tableRow({}, html("th", { scope: "row" }, bots[1]), figures);
}

/**
 * @param {CheckReport} checked
 * @param {string[]} alreadyShown the warnings that the report already displays
 */
export function checks(checked, alreadyShown) {
  const { game, situations, moves, ms_per_move, ms_longest, faults } = checked;
  const ms = (/** @type {number} */ time) => `${number(Number(time.toPrecision(2)))} ms`;
  const found = faults.length ? count(faults.length, "error") : "No errors";
  const sentences = [
    `${found} in ${count(situations, "test situation")} on ${boardName(game)} (${count(moves, "move")} in all).`,
    ms_per_move !== null &&
      ms_longest !== null &&
      `A move took ${ms(ms_per_move)} on average, and the slowest took ${ms(ms_longest)}.`,
  ];
  const warnings = checked.warnings.filter((warning) => !alreadyShown.includes(warning));
  return [
    html("h3", {}, "Check for errors"),
    html("p", {}, sentences.filter(Boolean).join(" ")),
    ...remarks({ faults, warnings }),
  ];
}

/** @param {TestAnswer} tested */
export const printed = ({ printed }) =>
  printed ? [html("h3", {}, "The bot’s last output in a game"), diagram(printed)] : [];

/** @param {TestAnswer} tested */
export const habits = ({ habits }) => (habits ? [html("h3", {}, "Habits"), diagram(habits)] : []);

/**
 * @param {LostGame} lost
 * @param {{ text: string, at: number | null }} review
 * @param {() => void} onOpen
 */
export function lostGame({ bots, side }, { text, at }, onOpen) {
  const button = html("button", {}, at === null ? "Study the game" : "Study the mistake");
  button.addEventListener("click", onOpen);
  return [html("h3", {}, `A loss to ${bots[1 - side]}`), diagram(text), button];
}
