// A WebAssembly module in its worker, and the text that passes through its memory.

const encoder = new TextEncoder();

export class Instance {
  /** @type {Record<string, any>} */
  exports = {};
  /** What the module is to take next. */
  #offered = new Uint8Array();

  /**
   * @param {WebAssembly.Module} module
   * @param {WebAssembly.Imports} imports
   */
  async start(module, imports) {
    this.exports = (await WebAssembly.instantiate(module, imports)).exports;
  }

  /**
   * The module's numbers arrive with a sign.
   * @param {number} pointer
   * @param {number} length
   */
  #bytes(pointer, length) {
    return new Uint8Array(this.exports.memory.buffer, pointer >>> 0, length >>> 0);
  }

  /** @type {(pointer: number, length: number) => string} */
  text = (pointer, length) => new TextDecoder().decode(this.#bytes(pointer, length));

  /**
   * Holds bytes ready for `take`, and returns their length.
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
