// What Tab, Shift+Tab and Enter do to a text.

/**
 * A text, and what is selected in it.
 * @typedef {{ value: string, selectionStart: number, selectionEnd: number }} Field
 */

/**
 * Replaces `from` to `to` with `text`. The caret follows that, unless `selection` is given.
 * @typedef {{ from: number, to: number, text: string, selection?: [number, number] }} Edit
 */

/** @type {(text: string) => string} One level, as the text's first indented line has it. */
const unitOf = (text) => text.match(/^(\t| {4}| {2})\S/m)?.[1] ?? "    ";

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
 * A new line is indented like the one before, and further if that opens a block.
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
 * Changes the beginning of each line that the selection touches.
 * @param {Field} field
 * @param {(line: string) => string} change
 * @returns {Edit}
 */
function changeLines({ value, selectionStart: start, selectionEnd: end }, change) {
  const from = lineStart(value, start);
  // A selection that ends at the start of a line does not touch it.
  const lineEnd = value.indexOf("\n", Math.max(start, end - 1));
  const to = lineEnd < 0 ? value.length : lineEnd;
  const lines = value.slice(from, to).split("\n");
  const text = lines.map(change).join("\n");
  const first = start === from ? from : start + change(lines[0]).length - lines[0].length;
  const last = end + text.length - (to - from);
  return { from, to, text, selection: [Math.max(first, from), Math.max(last, from)] };
}
