// Wraps a WebAssembly instance, and copies text and bytes into and out of its memory.

const encoder = new TextEncoder();

export class Instance {
  /** @type {Record<string, any>} */
  exports = {};
  /** The bytes that the next call of `take` copies into the module's memory. */
  #offered = new Uint8Array();

  /**
   * @param {WebAssembly.Module} module
   * @param {WebAssembly.Imports} imports
   */
  async start(module, imports) {
    this.exports = (await WebAssembly.instantiate(module, imports)).exports;
  }

  /**
   * A view of the module's memory. WebAssembly passes integers as signed, so `>>> 0` is needed to
   * read them as unsigned.
   * @param {number} pointer
   * @param {number} length
   */
  #bytes(pointer, length) {
    return new Uint8Array(this.exports.memory.buffer, pointer >>> 0, length >>> 0);
  }

  /** @type {(pointer: number, length: number) => string} */
  text = (pointer, length) => new TextDecoder().decode(this.#bytes(pointer, length));

  /**
   * Stores `content` until the module calls `take`, and returns its length in bytes.
   * @param {string | ArrayBuffer} content
   */
  offer(content) {
    this.#offered = typeof content === "string" ? encoder.encode(content) : new Uint8Array(content);
    return this.#offered.length;
  }

  /** @param {number} pointer */
  take = (pointer) => {
    this.#bytes(pointer, this.#offered.length).set(this.#offered);
    this.#offered = new Uint8Array();
  };
}
