// Shows the engine's analysis as text: the expected result from the displayed position, and each
// side's worst moves.

/** @import { MoveComment, SideNumber, StudyAnswer } from "../types.js" */
/** @import { Game } from "./game.js" */
/** @import { Session } from "./session.js" */
import { byId, chip, html, set, update } from "../dom.js";
import { SIDES, colour, sentence } from "../format.js";
import { markOf, wordFor } from "./moves.js";

/** The words before the expected result, for each certainty. */
const LEAD_INS = {
  estimate: "Estimate",
  probable: "Probably",
  almost_certain: "Almost certainly",
  exact: "With best play",
};

/**
 * @param {Session} session
 * @param {{ appraisal?: StudyAnswer, isWanted: boolean, lastError: string | null }} findings
 */
export function showOutlook({ at, position }, { appraisal, isWanted, lastError }) {
  const isBusy = isWanted && !appraisal?.done;
  const isTold = isWanted && appraisal && !position.over;
  const lead = isTold && appraisal.leads[at];
  const line = isTold ? appraisal.positions[at].line.join(" ") : "";
  set(byId("outlook"), { hidden: !isWanted && !lastError, "aria-busy": String(isBusy) });
  update(
    byId("outlook"),
    lastError
      ? html("p", { class: "urgent" }, `${sentence(lastError)} Trying again…`)
      : html("p", {}, lead && html("b", {}, `${forecast(lead)} `), isBusy && "Thinking…"),
    lead && html("p", { title: line }, `${lead.exact ? "Best moves" : "Likely moves"}: ${line}`),
  );
}

/** @param {StudyAnswer["leads"][number]} lead */
function forecast({ discs, certainty }) {
  const [leader, margin] = [colour(discs > 0 ? 0 : 1), Math.abs(discs)];
  const level = certainty === "estimate" ? "an even game" : "a draw";
  return `${LEAD_INS[certainty]}: ${margin ? `${leader} wins by ${margin}` : level}.`;
}

/**
 * @param {Game} game
 * @param {StudyAnswer | undefined} appraisal
 */
export function showSummary(game, appraisal) {
  if (!appraisal) return update(byId("summary"), html("p", {}, "Calculating the graph…"));
  const { decision } = appraisal;
  update(
    byId("summary"),
    ...SIDES.map((side) => sideSummary(game, side, appraisal)),
    decision && html("p", { class: "decision" }, link(decision.at, {}, decision.text)),
  );
}

/**
 * @param {Game} game
 * @param {SideNumber} side
 * @param {StudyAnswer} appraisal
 */
function sideSummary(game, side, { sides, comments }) {
  const { remark, worst } = sides[side];
  const moves = worst.flatMap((at) => comments.filter((it) => it.at === at));
  const links = moves.map((it) => worstMove({ ...it, move: wordFor(game, it.at) }));
  const words = html("span", {}, chip(side), ` ${colour(side)} ${remark}`);
  return html("p", {}, words, html("span", {}, ...links));
}

/** @param {MoveComment} comment */
function worstMove(comment) {
  const { at, number, move, mark, remark } = comment;
  const title = `Move ${number}, ${move}, ${remark}`;
  return link(at, { class: mark, title }, `${number} ${move}${markOf(comment)}`);
}

/**
 * Creates a button that jumps to the position before the move at index `at`, where a better move
 * can be tried.
 * @param {number} at
 * @param {import("../dom.js").Attributes} attributes
 * @param {string} text
 */
const link = (at, attributes, text) => html("button", { ...attributes, "data-key": at }, text);
