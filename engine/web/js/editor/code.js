// The editor's code field. The field starts as a plain text area, and becomes CodeMirror as soon as
// CodeMirror has been downloaded. Below the code, it shows the messages of the caret's line.

/** @import { Field, Listeners, Mark } from "./field.js" */
import { html, update } from "../dom.js";
import { PlainField } from "./plain-field.js";

/** @type {(text: string) => string} */
const withLineFeeds = (text) => text.replace(/\r\n?/g, "\n");

export class CodeField {
  /** @type {Field} */
  #field;
  #file = { name: "", isEditable: false };
  #messages = html("div", { class: "line-messages", role: "status" });
  #onEdit;

  /**
   * @param {HTMLElement} parent an empty element with the class `code`. When the download has
   *   ended, its attribute `data-field` is "codemirror" or "plain".
   * @param {(text: string) => void} onEdit called with the whole text after each edit. The text's
   *   lines end with "\n", whichever line endings the opened file had.
   */
  constructor(parent, onEdit) {
    this.#onEdit = onEdit;
    /** @type {Listeners} */
    const listeners = {
      onEdit: () => onEdit(this.#field.text),
      onCaretMove: () => this.#showMessages(),
    };
    const plain = new PlainField(parent, listeners);
    this.#field = plain;
    parent.append(this.#messages);
    this.#loadCodeMirror(parent, plain, listeners);
  }

  /**
   * Displays a different file, scrolled to the top, with no marks and no undo history.
   * @param {string} name the file's name, whose extension chooses the language
   * @param {string} text
   * @param {boolean} isEditable
   */
  open(name, text, isEditable) {
    this.#file = { name, isEditable };
    this.#field.open(name, withLineFeeds(text), isEditable);
    this.#showMessages();
  }

  /**
   * Updates the open file's text, as after an edit in another tab. Keeps the selection and the
   * scroll position, and does not call `onEdit`.
   * @param {string} text
   */
  refresh(text) {
    const shown = withLineFeeds(text);
    if (shown === this.#field.text) return;
    this.#field.refresh(shown);
    this.#showMessages();
  }

  /**
   * Replaces the whole text with an edit that the user can undo, and calls `onEdit`.
   * @param {string} text
   */
  replace(text) {
    const shown = withLineFeeds(text);
    if (shown === this.#field.text) this.#onEdit(shown);
    else this.#field.replace(shown);
  }

  /**
   * Focuses the field, and selects and scrolls to a line. A number past the end is the last line.
   * @param {number} number the line number, counted from 1
   */
  selectLine(number) {
    this.#field.selectLine(number);
    this.#showMessages();
  }

  /**
   * Replaces all marks. A mark follows its line through edits, and is deleted with its line. A mark
   * past the end goes on the last line, because a parser reports an unexpected end there.
   * @param {Mark[]} marks
   */
  mark(marks) {
    this.#field.mark(marks);
    this.#showMessages();
  }

  focus() {
    this.#field.focus();
  }

  /**
   * Replaces the text area with CodeMirror, which takes over the text, the marks and the selection.
   * The text area stays if the download fails, or if the program was built without CodeMirror.
   * @param {HTMLElement} parent
   * @param {PlainField} plain
   * @param {Listeners} listeners
   */
  async #loadCodeMirror(parent, plain, listeners) {
    const bundle = await import("./codemirror.js").catch(() => null);
    if (bundle?.CodeMirrorField) {
      await plain.compositionEnded;
      const { text, marks, place, hasFocus } = plain;
      const field = new bundle.CodeMirrorField(parent, listeners);
      field.open(this.#file.name, text, this.#file.isEditable);
      field.mark(marks);
      field.goTo(place);
      this.#field = field;
      plain.remove();
      if (hasFocus) field.focus();
    }
    parent.dataset.field = this.#field === plain ? "plain" : "codemirror";
  }

  #showMessages() {
    const { marks, caretLine } = this.#field;
    const paragraphs = marks
      .filter(({ line }) => line === caretLine)
      .map((it) => html("p", { class: `marked-${it.severity}` }, `Line ${it.line}: ${it.message}`));
    update(this.#messages, ...paragraphs);
  }
}
