// Builds the texts of the Games tab: what the bot did on a turn, and what it would do now.

/** @import { Child } from "../dom.js" */
/** @import { BoardLayout, MoveValue, StudyAnswer, TestGame } from "../types.js" */
/** @import { Asked } from "./game-debugger.js" */
import { html } from "../dom.js";
import { count, formatTime, hedged, sentence } from "../format.js";
import { markOf } from "../game/moves.js";
import { diagram, fault } from "./findings.js";

/**
 * @typedef {object} Context
 * @property {BoardLayout} board
 * @property {MoveValue[]} values the value of each legal move, best first, once they are known
 * @property {boolean} isPython whether the bot writes a move as a row and a column
 */

/**
 * A game's result for the tested bot, as in "lost 10–26".
 * @param {TestGame} game
 */
export function outcome({ winner, side, discs, end }) {
  const word = winner === null ? "drawn" : winner === side ? "won" : "lost";
  return `${word} ${end === "finished" ? `${discs[side]}–${discs[1 - side]}` : "by forfeit"}`;
}

/**
 * A button for each of the bot's turns, with the marks of its mistakes.
 * @param {TestGame} game
 * @param {StudyAnswer | undefined} appraisal
 * @param {number} current
 */
export function turnButtons({ turns, moves }, appraisal, current) {
  return turns.map(({ at }, step) => {
    const comment = appraisal?.comments.find((it) => it.at === at);
    const attributes = {
      class: at === moves.length ? "blunder" : comment?.mark,
      "data-key": step,
      "aria-current": step === current && "step",
      tabindex: step === Math.min(current, turns.length - 1) ? 0 : -1,
    };
    return html("li", {}, html("button", attributes, (moves[at] ?? "error") + markOf(comment)));
  });
}

/**
 * @param {TestGame} game
 * @param {number} step
 * @param {Context} context
 * @returns {Child[]}
 */
export function describeTurn(game, step, context) {
  const turn = game.turns.at(step);
  if (!turn) return [html("p", {}, `The game is over: ${outcome(game)}.`)];
  const move = game.moves.at(turn.at);
  const deed = move ? `the bot ${playing(move, turn.ms, context, "played")}` : "the bot forfeited.";
  return [
    html("p", {}, move && html("span", { class: "ring-key played" }), `In the test, ${deed}`),
    turn.remark && html("p", { class: move ? "caution" : "fault" }, sentence(turn.remark)),
    printed(turn.printed),
  ];
}

/**
 * @param {Asked | undefined} asked
 * @param {string} present the code that the editor shows
 * @param {string | undefined} played the move that the bot made in the test
 * @param {Context} context
 * @returns {Child[]}
 */
export function describeAnswer(asked, present, played, context) {
  if (!asked) return [];
  if (asked.failure) return [fault(asked.failure)];
  if (!asked.answer) return [html("p", { class: "muted" }, "Asking the bot…")];
  const { move, ms, marks } = asked.answer;
  const subject = `Now the bot ${move === played ? "still " : ""}`;
  return [
    move
      ? html(
          "p",
          {},
          html("span", { class: "ring-key asked" }),
          subject + playing(move, ms, context, "plays") + gain(move, played, context),
        )
      : fault(asked.answer.fault ?? "", marks),
    asked.answer.printed && printed(asked.answer.printed),
    asked.source !== present && html("small", {}, "The code has changed since this answer."),
  ];
}

/**
 * Compares the bot's present move with its move in the test, if their values differ.
 * @param {string} move
 * @param {string | undefined} played
 * @param {Context} context
 */
function gain(move, played, { values }) {
  const [now, then] = [move, played].map((name) => values.find((it) => it.move === name));
  if (!now || !then || now.discs === then.discs) return "";
  const discs = count(Math.abs(now.discs - then.discs), "disc");
  return ` It is ${discs} ${now.discs > then.discs ? "better" : "worse"} than the move in the test.`;
}

/** @param {string} text */
const printed = (text) =>
  text.trim()
    ? html("div", { class: "finding" }, html("small", {}, "It printed:"), diagram(text))
    : html("small", {}, "It printed nothing.");

/**
 * Says which move the bot chose, how long it took, and what the move is worth.
 * @param {string} move
 * @param {number | null} ms
 * @param {Context} context
 * @param {"played" | "plays"} verb
 */
function playing(move, ms, context, verb) {
  const time = ms === null ? "" : ` in ${formatTime(ms)}`;
  return `${verb} ${written(move, context)}${time}. ${worth(move, context)}`;
}

/**
 * @param {string} move
 * @param {Context} context
 */
function worth(move, context) {
  const [best, own] = [context.values[0], context.values.find((it) => it.move === move)];
  if (!own) return best ? "" : "Its value is being worked out…";
  const value = `That is worth ${hedged(own)}`;
  if (own.discs === best.discs) return `${value}, and no move is better.`;
  return `${value}, which is ${count(best.discs - own.discs, "disc")} less than ${written(best.move, context)}.`;
}

/**
 * A move's name, with the row and column that a Python bot returns for the move.
 * @param {string} move
 * @param {Context} context
 */
function written(move, { board, isPython }) {
  const cell = board.cells.find(({ name }) => name === move);
  if (!cell) return "a pass";
  return isPython ? `${move} (${cell.row}, ${cell.column})` : move;
}
