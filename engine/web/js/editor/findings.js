// Builds the elements of the Results tab, from what a test has found so far.
//
// A button's `data-key` says where the button leads: `line 7` to a line of the code, and `game 2 11`
// to the position after 11 moves of the test's game with the index 2.

/** @import { Child } from "../dom.js" */
/** @import { Assessment, CheckReport, CodeMark, Goals, Match } from "../types.js" */
/** @import { Oversight, TestAnswer } from "../types.js" */
/** @import { TestRun } from "./test-run.js" */
/** @import { Version } from "./versions.js" */
import { html, scroller, table, tableRow } from "../dom.js";
import { boardName, count, formatTime, number, sentence } from "../format.js";
import { strength } from "./strength.js";
import { markOfFault } from "./test-run.js";

const MAX_OVERSIGHTS = 3;

/**
 * Creates a monospaced block, for text such as a board diagram.
 * @param {string} text
 */
export const diagram = (text) => html("pre", { class: "diagram", tabindex: 0 }, text.trimEnd());

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export const finding = (title, ...children) =>
  html("div", { class: "finding" }, html("h3", {}, title), ...children);

/** @param {CodeMark | undefined} mark */
export const lineButton = (mark) =>
  mark && html("button", { "data-key": `line ${mark.line}` }, `Go to line ${mark.line}`);

/**
 * Shows an error, with a button that leads to its line.
 * @param {string} text the error on its first line, then optionally the position and the bot's
 *   output
 * @param {CodeMark[]} [marks]
 */
export function fault(text, marks = []) {
  const [reason, ...rest] = text.trimEnd().split("\n");
  return html(
    "div",
    { class: "fault" },
    html("p", {}, reason.replace(/^[a-z]+ /, sentence)),
    lineButton(markOfFault(text, marks)),
    rest.length > 0 && diagram(rest.join("\n")),
  );
}

/**
 * The parts of the report. Each part keeps its place while the stages of the test finish, so that
 * `update` leaves the focus on the same button.
 * @param {TestRun} run
 * @param {Version[]} versions
 */
export function findings(run, versions) {
  const { tested, checked, goals, failure } = run;
  const hasGames = tested !== undefined && tested.games.length > 0;
  const parts = [
    failure && fault(failure),
    tested?.assessment && points(tested.assessment, tested.warnings),
    problems(run),
    strength(run, versions),
    hasGames && run.losses.length > 0 && lostGames(run.losses, tested),
    goals && tested && courseGoals(goals, tested),
    goals && tested && finding("Habits", diagram(tested.habits)),
    hasGames && matches(tested, checked),
  ];
  return parts.map((part) => part || html("div", { hidden: true }));
}

/**
 * The points for each of a rubric's tests.
 * @param {Assessment} assessment
 * @param {string[]} warnings
 */
function points({ scores, unmet }, warnings) {
  const rows = scores.map(({ name, earned, out_of, reason }) =>
    tableRow({}, html("th", { scope: "row" }, name), [`${earned} of ${out_of}`, sentence(reason)]),
  );
  return finding(
    "Points for each test",
    scroller("Points", table({ class: "figures points" }, ["Test", "Points", "Result"], rows)),
    ...[...unmet, ...warnings].map((text) => html("p", { class: "caution" }, sentence(text))),
  );
}

/** @param {TestRun} run */
function problems({ faults, marks, checked }) {
  /** @param {string} text */
  const warning = (text) =>
    html(
      "div",
      { class: "caution" },
      html("p", {}, faults.length > 0 ? `Warning: ${text}` : text),
      lineButton(markOfFault(text, marks)),
    );
  const all = [...faults.map((it) => fault(it, marks)), ...(checked?.warnings ?? []).map(warning)];
  return all.length > 0 && finding(faults.length > 0 ? "Errors" : "Warnings", ...all);
}

/**
 * @param {Goals} measured
 * @param {TestAnswer} tested
 */
function courseGoals({ heading, goals }, { games }) {
  /** @param {Oversight} oversight */
  function example({ game, at, text }) {
    const label = `Game ${games[game].number}`;
    return html("li", {}, html("button", { "data-key": `game ${game} ${at}` }, label), text);
  }
  const items = goals.map(({ title, met, text, oversights }) =>
    html(
      "li",
      { "data-met": met !== null && String(met) },
      html("b", {}, title, met !== null && html("small", {}, met ? "✓ met" : "✗ not met")),
      html("p", {}, text),
      oversights.length > 0 &&
        html("ol", { class: "examples" }, ...oversights.slice(0, MAX_OVERSIGHTS).map(example)),
    ),
  );
  return finding(heading, html("ol", { class: "goals" }, ...items));
}

/**
 * @param {TestAnswer} tested
 * @param {CheckReport | undefined} checked
 */
function matches(tested, checked) {
  const headings = ["Against", "Wins", "Draws", "Losses", "Pieces"];
  const scores = table({ class: "figures" }, headings, tested.matches.map(row));
  return finding("The test’s games", scroller("Matches", scores), checked && checkSummary(checked));
}

/** @param {Match} match */
function row({ bots, wins, draws, losses, pieces }) {
  const figures = [...[wins, draws, losses].map(number), pieces.join("–")];
  return tableRow({}, html("th", { scope: "row" }, bots[1]), figures);
}

/** @param {CheckReport} checked */
function checkSummary({ game, situations, ms_longest, faults }) {
  const found = faults.length ? count(faults.length, "error") : "no errors";
  const extent = `${count(situations, "test situation")} on ${boardName(game)}`;
  const slowest = ms_longest === null ? "" : ` The slowest move took ${formatTime(ms_longest)}.`;
  return html("p", {}, sentence(`${found} in ${extent}, such as forced passes`) + slowest);
}

/**
 * Gives only the headline of each review. The Games tab shows the position and the moves' values.
 * @param {TestRun["losses"]} losses
 * @param {TestAnswer} tested
 */
function lostGames(losses, { games }) {
  const items = losses.map(({ game, text, at }) => {
    const { bots, side, number } = games[game];
    const label = at === null ? "Show the game" : "Show the mistake";
    const button = html("button", { "data-key": `game ${game} ${at ?? 0}` }, label);
    const [headline] = text.split("\n");
    return html("li", {}, button, `In game ${number}, against ${bots[1 - side]}, ${headline}.`);
  });
  return finding("Why it lost", html("ol", { class: "examples" }, ...items));
}
