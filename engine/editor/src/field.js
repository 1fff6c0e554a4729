// The code field with CodeMirror.

/** @import { Extension } from "@codemirror/state" */
/** @import { ViewUpdate } from "@codemirror/view" */
/** @import { Field, Listeners, Mark, Place } from "../../web/js/editor/field.js" */
import { history, isolateHistory } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { diff } from "@codemirror/merge";
import { EditorState, Transaction } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  lineNumbers,
} from "@codemirror/view";

import { FIELD_ATTRIBUTES } from "../../web/js/editor/field-attributes.js";
import { indentation } from "./indentation.js";
import { keys } from "./keys.js";
import { languageOf } from "./languages.js";
import { lineMarks, marksOf, nearestLine, setMarks } from "./marks.js";
import { searching } from "./search.js";
import { highlighting, plainTyping } from "./styles.js";

/** The non-breaking and the full-width space look like a space, but Python refuses both. */
const FALSE_SPACES = /[\u00a0\u3000]/;
/** Limits the work of comparing two texts. Very different texts then get a coarser difference. */
const DIFF_LIMITS = { scanLimit: 500 };

/** @type {Extension} The extensions that are the same for every file. */
const EDITING = [
  lineNumbers({ domEventHandlers: { click: moveCaretToLine } }),
  highlightActiveLineGutter(),
  highlightSpecialChars({ addSpecialChars: FALSE_SPACES }),
  history(),
  bracketMatching(),
  searching,
  highlighting,
  plainTyping,
  indentation,
  keys,
  lineMarks,
  // With `tabindex`, accessibility checkers can tell that the keyboard reaches the scrolling box.
  EditorView.contentAttributes.of({ ...FIELD_ATTRIBUTES, tabindex: "0" }),
  // The page opens a dropped or pasted file as a bot. CodeMirror would also edit the open bot.
  EditorView.domEventHandlers({
    drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length),
    paste: ({ clipboardData }) => Boolean(clipboardData?.files.length),
  }),
];

/** @type {Extension} `inputmode` keeps a phone's keyboard closed. */
const READ_ONLY = [
  EditorState.readOnly.of(true),
  EditorView.contentAttributes.of({ inputmode: "none" }),
];

/** @implements {Field} */
export class CodeMirrorField {
  #view = new EditorView();
  #listener;

  /**
   * @param {HTMLElement} parent
   * @param {Listeners} listeners
   */
  constructor(parent, { onEdit, onCaretMove }) {
    this.#listener = EditorView.updateListener.of((update) => {
      if (isEdit(update)) onEdit();
      if (update.docChanged || update.selectionSet) onCaretMove();
    });
    parent.prepend(this.#view.dom);
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  get marks() {
    return marksOf(this.#view.state);
  }

  get caretLine() {
    const { doc, selection } = this.#view.state;
    return doc.lineAt(selection.main.head).number;
  }

  /** @type {Field["open"]} */
  open(name, text, isEditable) {
    const extensions = [languageOf(name), EDITING, this.#listener, isEditable ? [] : READ_ONLY];
    this.#view.setState(EditorState.create({ doc: text, extensions }));
    this.goTo({ anchor: 0, head: 0, topLine: 1 });
  }

  /** @param {string} text */
  refresh(text) {
    const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(false)];
    this.#view.dispatch({ changes: this.#changesTo(text), annotations });
  }

  /** @param {string} text */
  replace(text) {
    this.#view.dispatch({ changes: this.#changesTo(text), annotations: isolateHistory.of("full") });
  }

  /** @param {number} number */
  selectLine(number) {
    const { from, to } = nearestLine(this.#view.state.doc, number);
    const effects = EditorView.scrollIntoView(from, { y: "center" });
    this.#view.dispatch({ selection: { anchor: to, head: from }, effects });
    this.focus();
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    this.#view.dispatch({ effects: setMarks.of(marks) });
  }

  focus() {
    this.#view.focus();
  }

  /** @param {Place} place */
  goTo({ anchor, head, topLine }) {
    const view = this.#view;
    view.dispatch({ selection: { anchor, head } });
    // CodeMirror's own `scrollIntoView` would also scroll the page.
    view.requestMeasure({
      read: () => view.lineBlockAt(nearestLine(view.state.doc, topLine).from).top,
      write: (top) => view.scrollDOM.scrollTo(0, top),
    });
  }

  /**
   * The changes that turn the present text into `text`. They leave the unchanged parts alone, so
   * that the selection, the marks and the scroll position stay with those parts.
   * @param {string} text
   */
  #changesTo(text) {
    return diff(this.text, text, DIFF_LIMITS).map(({ fromA, toA, fromB, toB }) => ({
      from: fromA,
      to: toA,
      insert: text.slice(fromB, toB),
    }));
  }
}

/** @param {ViewUpdate} update */
const isEdit = ({ transactions }) =>
  transactions.some((it) => it.docChanged && !it.annotation(Transaction.remote));

/**
 * @param {EditorView} view
 * @param {{ from: number }} line
 */
function moveCaretToLine(view, { from }) {
  view.dispatch({ selection: { anchor: from } });
  view.focus();
  return true;
}
