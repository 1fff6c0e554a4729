// A polyfill of the browser's `structuredClone` for JavaScript's built-in types. It does not
// support the `transfer` option.
(() => {
  "use strict";

  // Save the built-ins in local names, since a bot's script may overwrite the globals.
  const { Array, ArrayBuffer, DataView, Date, Error, Map, Object, Reflect, RegExp, Set } =
    globalThis;
  const WRAPPERS = [Boolean, Number, String, BigInt];
  const ERRORS = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];
  const UNCLONABLE = [Function, Promise, Symbol, WeakMap, WeakRef, WeakSet];
  /** @type {new (message: string, name: string) => Error} */
  const DOMException = Reflect.get(globalThis, "DOMException");

  /**
   * Makes a copy of an object without its members. The members are added afterwards, because they
   * may refer back to the object.
   * @param {any} value
   * @param {(member: any) => any} copy
   * @returns {any}
   */
  function emptyCopyOf(value, copy) {
    if (Array.isArray(value)) return new Array(value.length);
    if (value instanceof Map) return new Map();
    if (value instanceof Set) return new Set();
    if (value instanceof Date) return new Date(value.getTime());
    if (value instanceof RegExp) return new RegExp(value.source, value.flags);
    if (value instanceof ArrayBuffer) return value.slice(0);
    if (ArrayBuffer.isView(value)) return viewLike(value, copy(value.buffer));
    if (value instanceof Error) {
      return new (ERRORS.find((type) => type.name === value.name) ?? Error)(value.message);
    }
    if (WRAPPERS.some((type) => value instanceof type)) return Object(value.valueOf());
    if (UNCLONABLE.some((type) => Object(value) instanceof type)) {
      throw new DOMException(`a ${value.constructor.name} cannot be cloned`, "DataCloneError");
    }
    return {};
  }

  /**
   * @param {any} view
   * @param {ArrayBuffer} buffer
   * @returns {ArrayBufferView}
   */
  function viewLike(view, buffer) {
    const length = view instanceof DataView ? view.byteLength : view.length;
    return new view.constructor(buffer, view.byteOffset, length);
  }

  /**
   * @param {unknown} original
   * @returns {unknown}
   */
  function structuredClone(original) {
    const copies = new Map();

    /** @type {(value: any) => any} */
    function copy(value) {
      if (Object(value) !== value && typeof value !== "symbol") return value;
      if (copies.has(value)) return copies.get(value);
      const shell = emptyCopyOf(value, copy);
      copies.set(value, shell);
      if (shell instanceof Map) {
        for (const [key, member] of value) shell.set(copy(key), copy(member));
      } else if (shell instanceof Set) {
        for (const member of value) shell.add(copy(member));
      } else if (Array.isArray(shell) || shell.constructor === Object) {
        for (const key of Object.keys(value)) shell[key] = copy(value[key]);
      }
      return shell;
    }

    return copy(original);
  }

  Object.assign(globalThis, { structuredClone });
})();
