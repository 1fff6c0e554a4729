// The interface that both code fields implement: the plain text area, and CodeMirror. Lines are
// counted from 1, and every text has "\n" as its line ending.

export interface Mark {
  line: number;
  severity: "error" | "warning";
  message: string;
}

export interface Listeners {
  /** Called after the user or `replace` has changed the text. */
  onEdit(): void;
  /** Called after the caret may have moved to another line. */
  onCaretMove(): void;
}

/** Where the user is in a file. `anchor` and `head` are the offsets of the selection's ends. */
export interface Place {
  anchor: number;
  head: number;
  topLine: number;
}

/** `CodeField` describes the methods. */
export interface Field {
  readonly text: string;
  /** The marks, each with the line on which it is now. */
  readonly marks: Mark[];
  readonly caretLine: number;
  open(name: string, text: string, isEditable: boolean): void;
  refresh(text: string): void;
  replace(text: string): void;
  selectLine(number: number): void;
  mark(marks: Mark[]): void;
  focus(): void;
}
