// Updates the labels and the enabled state of the buttons beside the board.

/** @import { BoardLayout, MoveValue } from "../types.js" */
/** @import { Study } from "./study.js" */
import { byId, set, setEnabled, update } from "../dom.js";
import { colour, hedged, other } from "../format.js";
import { fewestWin, isAhead } from "../goal.js";
import { Play } from "./play.js";

/**
 * @param {Play | Study} session
 * @param {BoardLayout} board
 * @param {MoveValue[]} values
 */
export function showControls(session, board, values) {
  const isPlay = session instanceof Play;
  const isWatched = isPlay && session.isWatched;
  const [back, forward] = isPlay && !isWatched ? ["Undo", "Redo"] : ["Back", "Next"];
  update(byId("back-label"), back);
  update(byId("forward-label"), forward);
  update(byId("cross-over"), isPlay ? "Study this game" : "Play from here");
  setEnabled(byId("first"), session.neighbour(-1) !== null);
  setEnabled(byId("back"), session.stepTarget(-1) !== null);
  setEnabled(byId("forward"), session.stepTarget(1) !== null);
  setEnabled(byId("last"), !session.isAtEnd);
  setEnabled(byId("hint"), session.acceptsMove && !fewestWin(session.line));
  setEnabled(byId("show-values"), !fewestWin(session.line));
  setEnabled(byId("cross-over"), isPlay || !session.position.over);
  byId("setup").hidden = !isPlay;

  byId("watching").hidden = !isWatched || session.hasEnded;
  if (isWatched) {
    update(byId("pause"), session.paused ? "Play" : "Pause");
    byId("speed", HTMLInputElement).valueAsNumber = session.speed;
  }

  const { pass } = session.position;
  const worth = values.find(({ move }) => move === "pass");
  const ends = session.acceptsMove && pass === "ends";
  const rank = worth && worth.discs === values[0].discs ? ", best" : "";
  const suffix = worth ? ` (${worth.exact ? "exactly " : ""}${hedged(worth)}${rank})` : "";
  update(byId("pass"), (ends ? "Pass and end the game" : "Pass") + suffix);
  const isOffered = board.free_pass && !isWatched && !session.hasEnded;
  const risk = isOffered && passRisk(session);
  set(byId("pass"), { class: (ends || risk) && "warning", hidden: !isOffered });
  update(byId("pass-risk"), risk);
  byId("pass-risk").hidden = !risk;
  setEnabled(byId("pass"), session.acceptsMove && pass !== null);

  const resumeText = resumeLabel(session);
  update(byId("resume"), resumeText ?? "");
  byId("resume").hidden = resumeText === null;
}

/**
 * A warning if the side to move is behind, since its opponent could answer a pass with the second
 * pass that ends the game.
 * @param {Play | Study} session
 */
function passRisk({ acceptsMove, line, position: { pass, side, discs } }) {
  const [own, theirs] = [discs[side], discs[other(side)]];
  const outcome = `${colour(other(side))} can end the game by passing too, and win ${theirs}–${own}`;
  const isRisky = acceptsMove && pass === "continues" && isAhead(line, theirs, own);
  return isRisky && `If ${colour(side)} passes, ${outcome}.`;
}

/**
 * The label of the button that resumes or restarts the game, or `null` to hide the button.
 * @param {Play | Study} session
 */
function resumeLabel(session) {
  if (!(session instanceof Play)) return session.fork === null ? null : "Back to the game";
  if (session.lastError) return "Try again";
  if (session.position.over) return "Play again";
  if (session.hasEnded) {
    const isSameBot = session.bot === session.game.players[session.position.side];
    return isSameBot ? "Let the bot try again" : "Play on from here";
  }
  return session.isAtEnd || session.isWatched || session.bot === null ? null : "Play on from here";
}
