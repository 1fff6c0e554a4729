// The web worker that runs one instance of the engine. It provides the functions that
// `engine/browser/src/page.rs` imports, and that file explains the use of Asyncify.
//
// The page's first message is the compiled WebAssembly module. Each later message from the page is
// the reply to a message from the engine.

import { Instance } from "./instance.js";
import { ConnectionError } from "./errors.js";

/** The value of `asyncify_get_state()` while Asyncify is restoring a saved call stack. */
const REWINDING = 2;

const engine = new Instance();
/** The address of the structure through which Asyncify saves the engine's call stack. */
let stack = 0;
let replyLength = 0;

const worker = {
  take_reply: engine.take,
  milliseconds: () => performance.now(),

  /** @type {(pointer: number, length: number) => number} */
  exchange(pointer, length) {
    if (engine.exports.asyncify_get_state() === REWINDING) {
      engine.exports.asyncify_stop_rewind();
    } else {
      postMessage(JSON.parse(engine.text(pointer, length)));
      engine.exports.asyncify_start_unwind(stack);
    }
    return replyLength;
  },

  /**
   * Downloads one of the search's data files. The download is synchronous, which a worker allows,
   * because Asyncify cannot suspend the engine in the middle of a search.
   * @type {(pointer: number, length: number) => number}
   */
  fetch(pointer, length) {
    const name = `modules/${engine.text(pointer, length)}`;
    const failed = `cannot download ${name}`;
    const request = new XMLHttpRequest();
    request.open("GET", new URL(`../../${name}`, import.meta.url), false);
    request.responseType = "arraybuffer";
    try {
      request.send();
    } catch (cause) {
      throw new ConnectionError(`${failed}: the connection failed`, { cause });
    }
    const { status, response } = request;
    if (status !== 200)
      throw new Error(`${failed}: the server answered with HTTP status ${status}`);
    // Firefox reports an interrupted download as a success with an empty body.
    if (!response?.byteLength) throw new Error(`${failed}: the download was interrupted`);
    return engine.offer(response);
  },

  /** @type {(pointer: number, length: number) => never} */
  panicked(pointer, length) {
    throw new Error(`the engine ${engine.text(pointer, length)}`);
  },
};

onmessage = async ({ data }) => {
  try {
    if (data instanceof WebAssembly.Module) {
      await engine.start(data, { worker });
      stack = engine.exports.stack_space();
    } else {
      replyLength = engine.offer(data);
      engine.exports.asyncify_start_rewind(stack);
    }
    // `serve` returns when the engine next calls `exchange`, which saves the call stack.
    engine.exports.serve();
    engine.exports.asyncify_stop_unwind();
  } catch (error) {
    const kind = error instanceof ConnectionError ? "disconnected" : "internal";
    postMessage({ type: "broken", kind, reason: Object(error).message });
  }
};
