// The list of moves.

/** @import { Review } from "./analysis.js" */
/** @import { Session } from "./session.js" */
import { byId, chip, html, update } from "../dom.js";
import { colour } from "../words.js";

const MARKS = { mistake: "?", blunder: "??" };

/**
 * @param {Session} session
 * @param {Review | undefined} review
 * @param {number | null} fork where a line that is being tried leaves the game
 */
export function showMoves({ line, at }, review, fork) {
  const list = byId("moves");
  const items = line.moves.map((move, index) => {
    const { side } = line.positions[index];
    const slip = review?.slips[index];
    const cost = slip && `gives away ${slip.loss} discs; ${slip.best} was best`;
    const isAside = fork !== null && index >= fork;
    const button = html(
      "button",
      {
        class: [slip?.grade, isAside && "aside"].filter(Boolean).join(" "),
        title: cost && `${move} ${cost}`,
        // The list is one stop for Tab, and the arrow keys step through it.
        tabindex: index === Math.max(at - 1, 0) ? 0 : -1,
        "data-key": index + 1,
        "aria-current": index === at - 1 && "step",
        "aria-label": [`${index + 1} ${move}`, colour(side), cost].filter(Boolean).join(", "),
      },
      html("small", {}, `${index + 1} `),
      chip(side),
      move + (slip ? MARKS[slip.grade] : ""),
    );
    return html("li", {}, button);
  });
  update(list, ...items);
  // Measuring it now would lay the page out once more than the frame needs.
  requestAnimationFrame(() => reveal(list));
}

/**
 * Brings the current move into sight.
 * @param {HTMLElement} list
 */
function reveal(list) {
  const current = list.querySelector("[tabindex='0']");
  if (!(current instanceof HTMLElement)) return;
  if (list.matches(":focus-within")) current.focus({ preventScroll: true });
  // `scrollIntoView` would scroll the page too, and on a phone take the board out of sight.
  const lowest = current.offsetTop + current.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), current.offsetTop);
}
