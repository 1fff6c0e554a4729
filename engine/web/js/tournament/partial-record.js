// The beginning of a running tournament's record. It grows in pieces, which may end inside a line.

const NEWLINE = 10;

export class PartialRecord {
  #bytes = new Blob();
  #wholeLines = 0;
  #endOfWholeLines = 0;

  /** How many bytes have been appended. */
  get size() {
    return this.#bytes.size;
  }

  /** How many whole games the record has. The first line is the header. */
  get games() {
    return Math.max(this.#wholeLines - 1, 0);
  }

  /** The record without its unfinished last line. */
  get content() {
    return this.#bytes.slice(0, this.#endOfWholeLines);
  }

  /** @param {Blob} piece */
  async append(piece) {
    const bytes = new Uint8Array(await piece.arrayBuffer());
    for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) {
      this.#wholeLines += 1;
      this.#endOfWholeLines = this.size + at + 1;
    }
    this.#bytes = new Blob([this.#bytes, piece]);
    return this;
  }
}
