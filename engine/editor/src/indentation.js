// Indents by the unit that the file already uses.

/** @import { Command } from "@codemirror/view" */
import { indentMore } from "@codemirror/commands";
import { indentOnInput, indentUnit } from "@codemirror/language";

import { unitOf } from "../../web/js/editor/indent.js";

export const indentation = [
  indentUnit.compute(["doc"], ({ doc }) => unitOf(doc.toString())),
  indentOnInput(),
];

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
