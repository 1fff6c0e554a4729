// Computes the edits that Tab, Shift+Tab and Enter make in the plain code field.

/**
 * The code field's text and selection.
 * @typedef {{ value: string, selectionStart: number, selectionEnd: number }} Field
 */

/**
 * An edit that replaces the range from `from` to `to` with `text`. The caret moves to the end of
 * `text`, unless `selection` is given.
 * @typedef {{ from: number, to: number, text: string, selection?: [number, number] }} Edit
 */

/** Matches an unindented line that opens a block, and captures the block's indentation. */
const BLOCK_START = /^(?![\s#/*]).*[:{] *\n+(\t| {2,8})\S/m;

/**
 * One level of indentation, copied from the code's first block. The default is four spaces.
 * @type {(text: string) => string}
 */
export const unitOf = (text) => text.match(BLOCK_START)?.[1] ?? "    ";

/** @type {(text: string, index: number) => number} */
const lineStart = (text, index) => text.slice(0, index).lastIndexOf("\n") + 1;

/**
 * @param {Field} field
 * @returns {Edit}
 */
export function indent(field) {
  const { value, selectionStart: from, selectionEnd: to } = field;
  const unit = unitOf(value);
  if (from < to) return changeLines(field, (line) => line && unit + line);
  const column = from - lineStart(value, from);
  return { from, to, text: unit.slice(column % unit.length) };
}

/** @param {Field} field */
export function outdent(field) {
  const level = new RegExp(`^(\t| {1,${Math.max(unitOf(field.value).length, 2)}})`);
  return changeLines(field, (line) => line.replace(level, ""));
}

/**
 * Inserts a line break. The new line keeps the previous line's indentation, plus one level if the
 * previous line opens a block.
 * @param {Field} field
 * @returns {Edit}
 */
export function newLine({ value, selectionStart: from, selectionEnd: to }) {
  const before = value.slice(lineStart(value, from), from);
  const opensBlock = /[:{[(]\s*$/.test(before) && !/^\s*(#|\/\/|\*)/.test(before);
  const margin = before.match(/^[ \t]*/)?.[0] ?? "";
  return { from, to, text: `\n${margin}${opensBlock ? unitOf(value) : ""}` };
}

/**
 * Applies `change` to the indentation of each line that the selection touches.
 * @param {Field} field
 * @param {(line: string) => string} change
 * @returns {Edit}
 */
function changeLines({ value, selectionStart: start, selectionEnd: end }, change) {
  const from = lineStart(value, start);
  // A selection that ends at the very start of a line does not include that line.
  const lineEnd = value.indexOf("\n", Math.max(start, end - 1));
  const to = lineEnd < 0 ? value.length : lineEnd;
  const lines = value.slice(from, to).split("\n");
  const text = lines.map(change).join("\n");
  const first = start === from ? from : start + change(lines[0]).length - lines[0].length;
  const last = end + text.length - (to - from);
  return { from, to, text, selection: [Math.max(first, from), Math.max(last, from)] };
}
