// The score, and the words that say how the game stands.

/** @import { Side, Value } from "../types.js" */
/** @import { Review } from "./analysis.js" */
/** @import { Study } from "./study.js" */
import { byId, chip, html, update } from "../dom.js";
import { SIDES, colour, other, sentence, signed } from "../words.js";
import { Play } from "./play.js";

/** @param {Play | Study} session */
export function showScore({ line, position, details, hasEnded }) {
  const sides = SIDES.map((side) => {
    const name = details.names[side];
    const letter = line.game === "hex" && "XY"[side];
    const role = [name !== colour(side) && colour(side), letter].filter(Boolean).join(" · ");
    return html(
      "div",
      { class: !hasEnded && position.side === side ? "side to-move" : "side" },
      chip(side),
      html("span", { class: "count" }, String(position.discs[side])),
      html("span", { class: "who" }, html("b", {}, name), html("small", {}, role)),
    );
  });
  update(byId("score"), ...sides);
}

/**
 * @param {Play | Study} session
 * @param {{ hint: Value | undefined, review: Review | undefined }} insight
 */
export function showStatus(session, { hint, review }) {
  const forfeit = session.hasEnded && !session.position.over ? session.details.forfeit : null;
  const trouble = session instanceof Play ? session.trouble : null;
  const alarm = trouble ?? forfeit?.reason;
  const warning = alarm ? sentence(alarm) : passWarning(session);
  const advice = hint && `Hint: ${hint.move} (${hint.exact ? "" : "about "}${signed(hint.discs)}).`;
  const remarks = [!alarm && lastMove(session, review), advice].filter(Boolean).join(" ");
  update(
    byId("status"),
    html("strong", {}, trouble ? "The game cannot go on" : headline(session)),
    remarks && html("p", {}, remarks),
    warning && html("p", { class: "urgent" }, warning),
    forfeit?.printed && html("pre", { class: "fault", tabindex: 0 }, forfeit.printed.trim()),
  );
}

/**
 * What to call a side in a sentence. Two of one name go by their colours.
 * @param {Play | Study} session
 * @param {Side} side
 */
function nameOf({ details: { names } }, side) {
  return names[0] === names[1] ? colour(side) : names[side];
}

/**
 * @param {string} name
 * @param {string} verb
 */
const does = (name, verb) => `${name} ${verb}${name === "You" ? "" : "s"}`;

/** @param {Play | Study} session */
function headline(session) {
  const { position, details } = session;
  if (position.over) return result(session);
  if (session.hasEnded && details.forfeit)
    return does(nameOf(session, details.forfeit.side), "forfeit");
  if (session instanceof Play) {
    const name = nameOf(session, position.side);
    if (name === "You") return "Your move";
    if (session.isThinking && !session.isWatched) return `${name} is thinking…`;
    return `${name} to move`;
  }
  return `${colour(position.side)} to move`;
}

/**
 * The result, if the game ends with the discs on show.
 * @param {Play | Study} session
 */
function result(session) {
  const [black, white] = session.position.discs;
  if (black === white) return `A draw, ${black}–${white}`;
  const winner = nameOf(session, black > white ? 0 : 1);
  return `${does(winner, "win")} ${Math.max(black, white)}–${Math.min(black, white)}`;
}

/** @param {Play | Study} session */
function passWarning(session) {
  const isOffered = session.acceptsMove && session.position.pass === "ends";
  return isOffered && `Passing now ends the game. ${result(session)} if so.`;
}

/**
 * @param {Play | Study} session
 * @param {Review | undefined} review
 */
function lastMove(session, review) {
  const { line, at, position } = session;
  if (at === 0) return session.acceptsMove && "Choose one of the marked cells.";
  const isForced = session.isForced(at - 1);
  const chosen = at - (isForced ? 2 : 1);
  const forced = isForced && `${colour(other(position.side))} has no move, and passes.`;
  if (chosen < 0) return forced;

  const [move, mover] = [line.moves[chosen], colour(line.positions[chosen].side)];
  const slip = review?.slips[chosen];
  const cost = slip ? `, which gives away ${slip.loss} discs: ${slip.best} was best` : "";
  const illegal = session instanceof Play && session.slip?.at === chosen && session.slip.reason;
  const told = illegal
    ? `${mover}’s illegal move counts as a pass: ${illegal}.`
    : `${mover} ${move === "pass" ? "passed" : `played ${move}`}${cost}.`;
  const ending = position.over && line.moves[at - 1] === "pass" && "Two passes end the game.";
  return [told, forced, ending].filter(Boolean).join(" ");
}
