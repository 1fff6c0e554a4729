// The code field without CodeMirror: a text area with line numbers and automatic indentation.

/** @import { Field, Listeners, Mark, Place } from "./field.js" */
/** @import { Edit } from "./indent.js" */
import { fill, html } from "../dom.js";
import { FIELD_ATTRIBUTES } from "./field-attributes.js";
import { indent, newLine, outdent } from "./indent.js";

/** @implements {Field} */
export class PlainField {
  /** @type {Mark[]} */
  marks = [];
  /** Settles when an input method, such as one for Japanese, has no unfinished word. */
  compositionEnded = Promise.resolve();
  #area = html("textarea", { ...FIELD_ATTRIBUTES, autocomplete: "off", wrap: "off" });
  #numbers = html("pre", { "aria-hidden": "true" });
  #box = html("div", { class: "plain-field" }, this.#numbers, this.#area);
  #lines = [""];
  /** True just after Escape, when Tab moves the focus out of the field instead of indenting. */
  #isReleased = false;

  /**
   * @param {HTMLElement} parent
   * @param {Listeners} listeners
   */
  constructor(parent, { onEdit, onCaretMove }) {
    const box = this.#box;
    box.addEventListener("input", () => {
      this.#followText();
      onEdit();
    });
    for (const type of ["input", "keyup", "click"]) box.addEventListener(type, onCaretMove);
    box.addEventListener("compositionstart", () => {
      this.compositionEnded = new Promise((resolve) => {
        // The timeout lets the browser finish the input that ends the composition.
        box.addEventListener("compositionend", () => setTimeout(resolve), { once: true });
      });
    });
    box.addEventListener("scroll", () => (this.#numbers.scrollTop = this.#area.scrollTop), true);
    box.addEventListener("keydown", (event) => this.#press(event));
    box.addEventListener("focusout", () => (this.#isReleased = false));
    parent.prepend(box);
    this.open("", "", false);
  }

  get text() {
    return this.#area.value;
  }

  get caretLine() {
    return this.text.slice(0, this.#area.selectionEnd).split("\n").length;
  }

  get hasFocus() {
    return document.activeElement === this.#area;
  }

  /** @returns {Place} */
  get place() {
    const { selectionStart: start, selectionEnd: end, selectionDirection, scrollTop } = this.#area;
    const [anchor, head] = selectionDirection === "backward" ? [end, start] : [start, end];
    return { anchor, head, topLine: 1 + Math.round(scrollTop / this.#lineHeight) };
  }

  /** @type {Field["open"]} */
  open(_name, text, isEditable) {
    this.#area.readOnly = !isEditable;
    this.#renewArea(text);
    this.#numbers.scrollTop = 0;
    this.#lines = text.split("\n");
    this.mark([]);
  }

  /** @param {string} text */
  refresh(text) {
    const { selectionStart, selectionEnd, scrollLeft, scrollTop } = this.#area;
    this.#renewArea(text);
    this.#area.setSelectionRange(selectionStart, selectionEnd);
    this.#area.scrollTo(scrollLeft, scrollTop);
    this.#followText();
  }

  /** @param {string} text */
  replace(text) {
    this.focus();
    this.#apply({ from: 0, to: this.text.length, text });
  }

  /** @param {number} number */
  selectLine(number) {
    const area = this.#area;
    const lines = this.#lines.slice(0, this.#clamp(number));
    const end = lines.join("\n").length;
    area.focus();
    area.setSelectionRange(end - lines[lines.length - 1].length, end);
    area.scrollTo(0, lines.length * this.#lineHeight - area.clientHeight / 2);
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    this.marks = marks.map((mark) => ({ ...mark, line: this.#clamp(mark.line) }));
    const classes = this.#lines.map(() => "");
    for (const { line, severity } of this.marks) classes[line - 1] += ` marked-${severity}`;
    const numbers = html("span");
    classes.forEach((names, index) => {
      numbers.append(names ? html("b", { class: names }, `${index + 1}`) : `${index + 1}\n`);
    });
    numbers.normalize();
    fill(this.#numbers, numbers);
  }

  focus() {
    this.#area.focus();
  }

  remove() {
    this.#box.remove();
  }

  get #lineHeight() {
    return parseFloat(getComputedStyle(this.#area).lineHeight);
  }

  /**
   * Shows `text` in a new text area. Chromium keeps a text area's undo history when the value is
   * assigned, so Ctrl+Z in the old text area would mix the old text into the new text.
   * @param {string} text
   */
  #renewArea(text) {
    const [old, { hasFocus }] = [this.#area, this];
    this.#area = /** @type {HTMLTextAreaElement} */ (old.cloneNode());
    this.#area.value = text;
    this.#area.setSelectionRange(0, 0);
    old.replaceWith(this.#area);
    if (hasFocus) this.#area.focus({ preventScroll: true });
  }

  /** @param {number} number a line number, which may be outside the text */
  #clamp(number) {
    return Math.min(Math.max(number, 1), this.#lines.length);
  }

  /** Updates the line numbers and moves the marks, if lines have been added or removed. */
  #followText() {
    const [before, after] = [this.#lines, this.text.split("\n")];
    this.#lines = after;
    const growth = after.length - before.length;
    if (growth === 0) return;
    // The lines above `firstChanged` and below `lastChanged` have the same text as before.
    const firstChanged = 1 + before.findIndex((line, index) => line !== after[index]) || Infinity;
    const lastChanged = 1 + before.findLastIndex((line, index) => line !== after[index + growth]);
    const follow = (/** @type {Mark} */ mark) => {
      if (mark.line < firstChanged) return mark;
      if (mark.line > lastChanged) return { ...mark, line: mark.line + growth };
      return mark.line <= lastChanged + growth ? mark : [];
    };
    this.mark(this.marks.flatMap(follow));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, shiftKey, altKey, ctrlKey, metaKey, isComposing } = event;
    if (key === "Shift" || altKey || ctrlKey || metaKey || isComposing) return;
    const wasReleased = this.#isReleased;
    this.#isReleased = key === "Escape";
    if (this.#area.readOnly) return;
    if (key === "Tab" && !wasReleased) this.#apply((shiftKey ? outdent : indent)(this.#area));
    else if (key === "Enter") this.#apply(newLine(this.#area));
    else return;
    event.preventDefault();
  }

  /** @param {Edit} edit */
  #apply({ from, to, text, selection }) {
    const area = this.#area;
    if (selection && text === area.value.slice(from, to)) return;
    area.setSelectionRange(from, to);
    // `execCommand` is deprecated, but is the only way to make an edit that Ctrl+Z can undo. It
    // edits whichever field has the focus.
    if (!this.hasFocus || !document.execCommand(text ? "insertText" : "delete", false, text)) {
      area.setRangeText(text, from, to, "end");
      area.dispatchEvent(new Event("input", { bubbles: true }));
    }
    if (selection) area.setSelectionRange(...selection);
  }
}
