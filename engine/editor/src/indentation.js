// Indents by the unit that the file already uses.

/** @import { Command } from "@codemirror/view" */
import { indentMore } from "@codemirror/commands";
import { forceParsing, indentOnInput, indentUnit } from "@codemirror/language";

import { unitOf } from "../../web/js/editor/indent.js";

/** The longest that a key waits for the code to be parsed. */
const PARSING_MS = 1000;

export const indentation = [
  indentUnit.compute(["doc"], ({ doc }) => unitOf(doc.toString())),
  indentOnInput(),
];

/**
 * Parses the code up to the cursor, and leaves the key to the next command. CodeMirror parses in the
 * background, and cannot indent a line that it has not reached.
 * @type {Command}
 */
export const parseUpToCursor = (view) => {
  forceParsing(view, view.state.selection.main.to, PARSING_MS);
  return false;
};

/** @type {Command} Indents the selected lines, or else inserts space up to the next tab stop. */
export const insertIndentation = (view) => {
  const { state } = view;
  const { empty, head } = state.selection.main;
  if (!empty || state.readOnly) return indentMore(view);
  const unit = state.facet(indentUnit);
  const column = head - state.doc.lineAt(head).from;
  const insertion = state.replaceSelection(unit.slice(column % unit.length));
  view.dispatch(insertion, { scrollIntoView: true, userEvent: "input" });
  return true;
};
