// Draws the clickable list of a game's moves, with marks for mistakes and the moves' times.

/** @import { MoveComment, StudyAnswer } from "../types.js" */
/** @import { Game } from "./game.js" */
/** @import { Session } from "./session.js" */
import { byId, chip, html, update } from "../dom.js";
import { botLabel, colour, formatTime } from "../format.js";
import { chosenMoves, isIllegal } from "./game.js";

const MARKS = { mistake: "?", blunder: "??" };

const list = byId("moves");
new ResizeObserver(reveal).observe(list);

/** @type {(game: Game, at: number) => string} */
export const wordFor = (game, at) =>
  game.line.moves[at] === "pass" && isIllegal(game, at) ? "illegal" : game.line.moves[at];

/** @param {MoveComment | undefined} comment */
export const markOf = (comment) => (comment?.mark ? MARKS[comment.mark] : "");

/**
 * @param {Session} session
 * @param {StudyAnswer | undefined} appraisal
 * @param {number | null} fork the index of the first move that the user tried in Study, if any
 */
export function showMoves({ game, line, at }, appraisal, fork) {
  const numbered = chosenMoves(line);
  const items = line.moves.map((move, index) => {
    const { side } = line.positions[index];
    const number = numbered.indexOf(index) + 1;
    const comment = appraisal?.comments.find((it) => it.at === index);
    const word = wordFor(game, index);
    const illegal = isIllegal(game, index);
    const fault = illegal && move !== "pass" ? "chosen at random" : game.faults[index];
    const imposed = index < (game.opening ?? 0) ? "part of the preset opening" : undefined;
    const remark = number ? (imposed ?? fault ?? comment?.remark) : "forced";
    const mover = !imposed && game.movers[index];
    const ms = game.ms?.[index] ?? null;
    const time = ms !== null && formatTime(ms);
    const looks = [comment?.mark, illegal && "illegal", !number && "forced"];
    const title = [number && mover && `by ${botLabel(mover)}`, remark].filter(Boolean).join(", ");
    const label = [number ? `${number} ${word}` : word, time, colour(side), remark];
    const button = html(
      "button",
      {
        class: [...looks, fork !== null && index >= fork && "aside"].filter(Boolean).join(" "),
        title: title && `${word}, ${title}`,
        // Only the current move is a Tab stop. The arrow keys step through the other moves.
        tabindex: index === Math.max(at - 1, 0) ? 0 : -1,
        "data-key": index + 1,
        "aria-current": index === at - 1 && "step",
        "aria-label": label.filter(Boolean).join(", "),
      },
      html("small", {}, number ? `${number} ` : ""),
      chip(side),
      illegal ? word : word + markOf(comment),
      time && html("small", { class: "time" }, ` ${time}`),
    );
    return html("li", {}, button);
  });
  const current = list.querySelector("[tabindex='0']");
  list.classList.toggle("timed", game.ms !== undefined);
  update(list, ...items);
  // Scroll in the next frame, since measuring the list here would force an extra page layout.
  if (current?.getAttribute("tabindex") !== "0" || !current.isConnected) {
    requestAnimationFrame(reveal);
  }
}

/** Scrolls the move list so that the current move is visible. */
function reveal() {
  const current = list.querySelector("[tabindex='0']");
  if (!(current instanceof HTMLElement)) return;
  if (list.matches(":focus-within")) current.focus({ preventScroll: true });
  // `scrollIntoView` would also scroll the page, which on a phone moves the board off screen.
  const lowest = current.offsetTop + current.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), current.offsetTop);
}
