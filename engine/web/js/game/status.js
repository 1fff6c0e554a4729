// Writes the status text beside the board: whose turn it is, the last move, warnings and the
// result.

/** @import { MoveValue, StudyAnswer } from "../types.js" */
/** @import { Game } from "./game.js" */
/** @import { Study } from "./study.js" */
import { byId, html, update } from "../dom.js";
import { botLabel, colour, hedged, other, sentence } from "../format.js";
import { fewestWin } from "../goal.js";
import { PERSON, isForced, isIllegal } from "./game.js";
import { illegalMoves, resultOf, resultWith } from "./names.js";
import { Play } from "./play.js";

/**
 * @param {Play | Study} session
 * @param {{ hint?: MoveValue, appraisal?: StudyAnswer, tellsNextMove: boolean }} findings
 */
export function showStatus(session, { hint, appraisal, tellsNextMove }) {
  const { game, hasEnded, isAtEnd } = session;
  const forfeit = hasEnded ? game.forfeit : null;
  const lastError = session instanceof Play ? session.lastError : null;
  const alarm = lastError ?? forfeit?.reason;
  const warning = alarm ? sentence(alarm) : passWarning(session);
  const advice = hint && `Hint: ${hint.move} (${hedged(hint)}).`;
  const tally = isAtEnd ? illegalMoves(game) : [];
  const move = tellsNextMove ? nextMove(session, appraisal) : lastMove(session, appraisal);
  const goal = fewestWin(game.line) && "The fewest discs win, so moves are not analysed.";
  const remarks = [!alarm && move, ...tally, advice, goal].filter(Boolean);
  update(
    byId("status"),
    html("strong", {}, lastError ? "The game cannot continue" : headline(session)),
    remarks.length > 0 && html("p", {}, remarks.join(" ")),
    warning && html("p", { class: "urgent" }, warning),
    forfeit?.printed && html("pre", { class: "fault", tabindex: 0 }, forfeit.printed.trim()),
  );
}

/** @param {Play | Study} session */
function headline(session) {
  if (session.hasEnded) return resultOf(session.game);
  const mover = colour(session.position.side);
  if (!(session instanceof Play)) return `${mover} to move`;
  const { seats, bot, isThinking, isWatched } = session;
  if (seats[0] === seats[1]) return `${mover} to move`;
  if (bot === PERSON) return "Your move";
  return `${botLabel(bot)} ${isThinking && !isWatched ? "is thinking…" : "to move"}`;
}

/** @param {Play | Study} session */
function passWarning({ game, position, acceptsMove }) {
  const isOffered = acceptsMove && position.pass === "ends";
  return isOffered && `Passing now ends the game. Result: ${resultWith(game, position.discs)}.`;
}

/**
 * @param {Play | Study} session
 * @param {StudyAnswer | undefined} appraisal
 */
function lastMove({ game, line, at, position, acceptsMove }, appraisal) {
  if (at === 0) return acceptsMove && "Choose one of the marked cells.";
  const forced =
    isForced(line, at - 1) && `${colour(other(position.side))} has no move, and passes.`;
  const chosen = at - (forced ? 2 : 1);
  if (chosen < 0) return forced;

  const told = describeMove(game, chosen, appraisal);
  const ending = position.over && line.moves[at - 1] === "pass" && "Two passes end the game.";
  return [told, forced, ending].filter(Boolean).join(" ");
}

/**
 * @param {Play | Study} session
 * @param {StudyAnswer | undefined} appraisal
 */
const nextMove = ({ game, at }, appraisal) => `Here ${describeMove(game, at, appraisal)}`;

/**
 * @param {Game} game
 * @param {number} at the move's index
 * @param {StudyAnswer | undefined} appraisal
 */
function describeMove(game, at, appraisal) {
  const [move, mover] = [game.line.moves[at], colour(game.line.positions[at].side)];
  const remark = appraisal?.comments.find((it) => it.at === at)?.remark;
  const fault = game.faults[at];
  const outcome =
    move === "pass"
      ? "’s illegal move counts as a pass"
      : ` failed, and got the random move ${move}`;
  return isIllegal(game, at)
    ? `${mover}${outcome}${fault ? `: ${fault}` : ""}.`
    : `${mover} ${move === "pass" ? "passed" : `played ${move}`}${remark ? `, which ${remark}` : ""}.`;
}
