// The radio buttons that choose a board (6×6, 8×8 or Hex).

/** @import { BoardLayout } from "./types.js" */
import { fill, html } from "./dom.js";
import { boardName } from "./format.js";

/**
 * Fills a fieldset with a radio button for each board.
 * @param {HTMLElement} fieldset
 * @param {BoardLayout[]} boards
 * @param {(game: string) => void} onPick
 * @returns {(game: string) => void} a function that checks the given board's button
 */
export function boardPicker(fieldset, boards, onPick) {
  const inputs = boards.map(({ game }) => {
    const input = html("input", { type: "radio", name: fieldset.id, value: game });
    input.addEventListener("change", () => onPick(game));
    return input;
  });
  fill(fieldset, ...inputs.map((input) => html("label", {}, input, boardName(input.value))));
  return (game) => inputs.forEach((input) => (input.checked = input.value === game));
}
