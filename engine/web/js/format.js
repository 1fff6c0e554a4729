// Formats sides, boards' and bots' names, numbers, times and error messages for display.

/** @import { MoveValue, SideNumber } from "./types.js" */

/** @type {[0, 1]} */
export const SIDES = [0, 1];

/** @type {(side: SideNumber) => SideNumber} */
export const other = (side) => (side ? 0 : 1);

/** @param {SideNumber} side */
export const colour = (side) => (side ? "White" : "Black");

/** @param {string} game */
export const boardName = (game) => (game === "hex" ? "Hex" : game.replace("x", "×"));

/**
 * Writes `champion`'s levels as the Play view's lists name them: `champion:level=3` is "Level 3".
 * @param {string} text a bot's name, or a sentence with names in it
 */
export const botLabel = (text) =>
  text.replace(/(?<![\w./-])champion:level=(\d+)(?!\w|[,.]\w)/g, "Level $1");

export const number = new Intl.NumberFormat("en").format;

/**
 * @param {number} value
 * @param {string} noun
 */
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

/**
 * Makes a function that rounds to `digits` decimals as Rust does: a tie goes to the even digit.
 * @param {number} digits
 * @returns {(value: number) => string}
 */
function rounding(digits) {
  const { format } = new Intl.NumberFormat("en", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    roundingMode: "halfEven",
    useGrouping: false,
  });
  // Pass the exact digits. `format` would take the number 1.015 for a tie, but it is a little less.
  return (value) => format(/** @type {`${number}`} */ (value.toFixed(30)));
}

const [toWhole, toHundredths] = [0, 2].map(rounding);
export const toTenths = rounding(1);

/**
 * Formats a time, as in "0.04 ms", "37 ms" or "1.25 s". This must match `time` in
 * `engine/arena/src/text/words.rs`.
 * @param {number} ms
 */
export function formatTime(ms) {
  if (ms < 10) return `${toHundredths(ms)} ms`;
  return ms < 999.5 ? `${toWhole(ms)} ms` : `${toHundredths(ms / 1000)} s`;
}

/**
 * Formats a number rounded to an integer, with a plus or minus sign unless the result is 0.
 * @param {number} value
 */
export function signed(value) {
  const size = Math.round(Math.abs(value));
  return size === 0 ? "0" : `${value > 0 ? "+" : "−"}${size}`;
}

const HEDGES = {
  estimate: "about ",
  probable: "probably ",
  almost_certain: "probably ",
  exact: "",
};

/**
 * Formats a move's value with the word for its certainty, as in "probably +4". An exact value needs
 * no word.
 * @param {MoveValue} value
 */
export const hedged = ({ discs, certainty }) => HEDGES[certainty] + signed(discs);

/** @param {number} value */
export function points(value) {
  const whole = Math.floor(value);
  return value === whole ? number(whole) : `${whole ? number(whole) : ""}½`;
}

/** @param {{ points: number, games: number }} score */
export const share = ({ points, games }) =>
  games ? `${((100 * points) / games).toFixed(1)}%` : "–";

/** @param {unknown} error */
export const message = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Turns an error message, which starts in lower case and has no full stop, into a sentence.
 * @param {string} clause
 */
export const sentence = (clause) =>
  clause.replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1)).replace(/\w$/, "$&.");
