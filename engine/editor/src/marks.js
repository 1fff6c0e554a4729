// Marks lines that have a fault, in the text and in the gutter, and keeps each mark on its line.

/** @import { ChangeSet, EditorState, Text } from "@codemirror/state" */
/** @import { StateEffectType } from "@codemirror/state" */
/** @import { Mark } from "../../web/js/editor/field.js" */
import { RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutterLineClass, keymap } from "@codemirror/view";

/** @type {StateEffectType<Mark[]>} Replaces all marks. */
export const setMarks = StateEffect.define();

/** @type {StateField<Mark[]>} */
const marks = StateField.define({
  create: () => /** @type {Mark[]} */ ([]),
  update(current, { changes, docChanged, effects, newDoc, startState }) {
    const given = effects.find((effect) => effect.is(setMarks));
    if (given)
      return given.value.map((it) => ({ ...it, line: nearestLine(newDoc, it.line).number }));
    if (!docChanged) return current;
    return current.flatMap((mark) => {
      const position = follow(startState.doc.line(mark.line), changes);
      return position === null ? [] : { ...mark, line: newDoc.lineAt(position).number };
    });
  },
});

/** @param {EditorState} state */
export const marksOf = (state) => state.field(marks);

/** @type {(doc: Text, number: number) => ReturnType<Text["line"]>} */
export const nearestLine = (doc, number) => doc.line(Math.min(Math.max(number, 1), doc.lines));

/**
 * The position of a line's first word after `changes`, or null if the changes delete the line. A
 * line whose text is only typed over still exists.
 * @param {{ from: number, to: number, text: string }} line
 * @param {ChangeSet} changes
 */
function follow({ from, to, text }, changes) {
  let isDeleted = false;
  changes.iterChangedRanges((start, end) => {
    isDeleted ||= start <= from && end >= to && end - start > text.length;
  });
  return isDeleted ? null : changes.mapPos(to - text.trimStart().length, 1);
}

class NumberMarker extends GutterMarker {
  /** @param {Mark} mark */
  constructor({ severity }) {
    super();
    this.elementClass = `marked-${severity}`;
  }
}

/** @param {Mark} mark */
const lineDecoration = ({ severity, message }) =>
  Decoration.line({ class: `marked-${severity}`, attributes: { title: message } });

/**
 * @template {import("@codemirror/state").RangeValue} Value
 * @param {(mark: Mark) => Value} draw
 * @returns {(state: EditorState) => RangeSet<Value>}
 */
const onMarkedLines = (draw) => (state) => {
  const ranges = marksOf(state).map((mark) => draw(mark).range(state.doc.line(mark.line).from));
  return RangeSet.of(ranges, true);
};

/**
 * Moves the caret to the next marked line, or from the last marked line to the first.
 * @param {EditorView} view
 */
function goToNextMark({ state, dispatch }) {
  const starts = marksOf(state).map(({ line }) => state.doc.line(line).from);
  if (starts.length === 0) return false;
  const later = starts.filter((start) => start > state.selection.main.head);
  const anchor = Math.min(...(later.length > 0 ? later : starts));
  dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  return true;
}

export const lineMarks = [
  marks,
  EditorView.decorations.compute([marks], onMarkedLines(lineDecoration)),
  gutterLineClass.compute(
    [marks],
    onMarkedLines((mark) => new NumberMarker(mark)),
  ),
  keymap.of([{ key: "F8", run: goToNextMark }]),
];
