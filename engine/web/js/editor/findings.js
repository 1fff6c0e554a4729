// What a test has found, as elements.

/** @import { Checked, Lost, Match, Tested } from "../types.js" */
import { html, scroller, table } from "../dom.js";
import { boardName, count, number, points, sentence } from "../words.js";

/**
 * Text whose columns matter, such as a diagram.
 * @param {string} text
 * @param {string} [kind]
 */
const diagram = (text, kind = "") =>
  html("pre", { class: `diagram ${kind}`, tabindex: 0 }, text.trimEnd());

/** @param {{ faults: string[], warnings: string[] }} found */
const remarks = ({ faults, warnings }) => [
  ...faults.map((fault) => diagram(fault, "fault")),
  ...warnings.map((warning) => html("p", { class: "caution" }, `Warning: ${warning}`)),
];

/**
 * @param {string} label
 * @param {() => void} action
 */
function button(label, action) {
  const element = html("button", {}, label);
  element.addEventListener("click", action);
  return element;
}

/**
 * @param {string} fault
 * @param {(line: number) => void} onLine
 */
export function loadFault(fault, onLine) {
  const line = fault.match(/\bline (\d+)/)?.[1];
  return [
    html("pre", { class: "fault" }, fault),
    line && button(`Go to line ${line}`, () => onLine(Number(line))),
  ];
}

/** @param {Tested} tested */
export function matches(tested) {
  const headings = ["Against", "Points", "Wins", "Draws", "Losses", "Pieces"];
  const scores = table({ class: "figures" }, headings, tested.matches.map(row));
  return [scroller("Matches", scores), ...remarks(tested)];
}

/** @param {Match} match */
function row(match) {
  const { bots, wins, draws, losses, pieces } = match;
  const figures = [points(match.points), ...[wins, draws, losses].map(number), pieces.join("–")];
  const cells = figures.map((figure) => html("td", {}, figure));
  return html("tr", {}, html("th", { scope: "row", title: bots[1] }, bots[1]), ...cells);
}

/**
 * @param {Checked} checked
 * @param {string[]} told the warnings that are on show already
 */
export function checks(checked, told) {
  const { game, situations, moves, ms_per_move, ms_longest, faults } = checked;
  const ms = (/** @type {number} */ time) => `${number(Number(time.toPrecision(2)))} ms`;
  const found = faults.length ? count(faults.length, "fault") : "No fault";
  const sentences = [
    `${found} in ${count(situations, "situation")} on ${boardName(game)}, over ${count(moves, "move")}.`,
    ms_per_move !== null &&
      ms_longest !== null &&
      `A move takes ${ms(ms_per_move)}, and the longest took ${ms(ms_longest)}.`,
  ];
  const warnings = checked.warnings.filter((warning) => !told.includes(warning));
  return [
    html("h3", {}, "Check"),
    html("p", {}, sentences.filter(Boolean).join(" ")),
    ...remarks({ faults, warnings }),
  ];
}

/** @param {Tested} tested */
export const habits = ({ habits }) => (habits ? [html("h3", {}, "Habits"), diagram(habits)] : []);

/**
 * @param {Lost} lost
 * @param {{ text: string, at: number | null }} review
 * @param {() => void} onOpen
 */
export function lostGame({ bots, side }, { text, at }, onOpen) {
  return [
    html("h3", {}, `A loss to ${bots[1 - side]}`),
    diagram(text),
    button(at === null ? "Study the game" : "Study the mistake", onOpen),
  ];
}

/** @param {string} reason why a stage of the test could not run */
export const failure = (reason) => html("pre", { class: "fault" }, sentence(reason));
