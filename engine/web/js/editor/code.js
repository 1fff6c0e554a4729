// The field in which a player is written: a textarea, with line numbers and indentation.

/** @import { Edit } from "./indent.js" */
import { byId } from "../dom.js";
import { indent, newLine, outdent } from "./indent.js";

export class CodeField {
  #area = byId("source", HTMLTextAreaElement);
  #numbers = byId("line-numbers");
  #lines = 0;
  /** The text as it was given: a textarea changes its line endings. */
  #text = "";
  /** After Escape, Tab leaves the field, as it does any other. */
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
   * Shows another file, from its top.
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
   * Shows the same file, which may have been changed elsewhere.
   * @param {string} text
   */
  refresh(text) {
    if (text === this.#text) return;
    const { selectionStart, selectionEnd } = this.#area;
    this.#assign(text);
    this.#area.setSelectionRange(selectionStart, selectionEnd);
  }

  /** @param {number} number from 1 */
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
    // It is deprecated, but no other way of editing can be undone.
    if (!document.execCommand(text ? "insertText" : "delete", false, text)) {
      area.setRangeText(text, from, to, "end");
      area.dispatchEvent(new Event("input"));
    }
    if (selection) area.setSelectionRange(...selection);
  }
}
