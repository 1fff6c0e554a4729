// The editor's code field: a textarea with line numbers and automatic indentation.

/** @import { Edit } from "./indent.js" */
import { byId } from "../dom.js";
import { indent, newLine, outdent } from "./indent.js";

export class CodeField {
  #area = byId("source", HTMLTextAreaElement);
  #numbers = byId("line-numbers");
  #lines = 0;
  /** The file's text with its original line endings, which a textarea would normalise. */
  #text = "";
  /** True just after Escape, when Tab moves the focus out of the field instead of indenting. */
  #isReleased = false;

  /** @param {(text: string) => void} onEdit */
  constructor(onEdit) {
    const area = this.#area;
    area.addEventListener("input", () => {
      this.#text = area.value;
      this.#number();
      onEdit(this.#text);
    });
    area.addEventListener("scroll", () => (this.#numbers.scrollTop = area.scrollTop));
    area.addEventListener("keydown", (event) => this.#press(event));
    area.addEventListener("blur", () => (this.#isReleased = false));
    this.#number();
  }

  /**
   * Displays a different file, scrolled to the top.
   * @param {string} text
   * @param {boolean} isEditable
   */
  open(text, isEditable) {
    this.#area.readOnly = !isEditable;
    // Assigning a different value makes the browser forget the last file's undo history.
    this.#area.value = "";
    this.#assign(text);
    this.#area.setSelectionRange(0, 0);
    this.#area.scrollTo(0, 0);
  }

  /**
   * Updates the open file's text, as after an edit in another tab, and keeps the selection.
   * @param {string} text
   */
  refresh(text) {
    if (text === this.#text) return;
    const { selectionStart, selectionEnd } = this.#area;
    this.#assign(text);
    this.#area.setSelectionRange(selectionStart, selectionEnd);
  }

  /** @param {number} number the line number, counted from 1 */
  selectLine(number) {
    const area = this.#area;
    const lines = area.value.split("\n").slice(0, number);
    const end = lines.join("\n").length;
    area.focus();
    area.setSelectionRange(end - (lines.at(-1)?.length ?? 0), end);
    const height = parseFloat(getComputedStyle(area).lineHeight);
    area.scrollTo(0, lines.length * height - area.clientHeight / 2);
  }

  /** @param {string} text */
  #assign(text) {
    this.#area.value = this.#text = text;
    this.#number();
  }

  #number() {
    const length = this.#area.value.split("\n").length;
    if (length === this.#lines) return;
    this.#lines = length;
    this.#numbers.textContent = Array.from({ length }, (_, index) => index + 1).join("\n");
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
    // `execCommand` is deprecated, but is the only way to make an edit that Ctrl+Z can undo.
    if (!document.execCommand(text ? "insertText" : "delete", false, text)) {
      area.setRangeText(text, from, to, "end");
      area.dispatchEvent(new Event("input"));
    }
    if (selection) area.setSelectionRange(...selection);
  }
}
