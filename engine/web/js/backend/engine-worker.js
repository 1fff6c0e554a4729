// The worker's side of `engine/browser/src/page.rs`.
//
// The first message is the module. After that, the module and the page speak in turns.

import { Instance } from "./instance.js";

/** Asyncify's state while it brings a call stack back. */
const REWINDING = 2;

const engine = new Instance();
/** Where the call stack waits. */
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
   * A search needs its file in the midst of its work, and a worker may wait for a download.
   * @type {(pointer: number, length: number) => number}
   */
  fetch(pointer, length) {
    const name = `modules/${engine.text(pointer, length)}`;
    const request = new XMLHttpRequest();
    request.open("GET", new URL(`../../${name}`, import.meta.url), false);
    request.responseType = "arraybuffer";
    try {
      request.send();
    } catch (cause) {
      throw new Error(`cannot download ${name}: the connection failed`, { cause });
    }
    if (request.status !== 200) {
      throw new Error(`cannot download ${name}: the answer is ${request.status}`);
    }
    // Firefox gives this for a download that was interrupted.
    if (!request.response?.byteLength) throw new Error(`cannot download ${name}: nothing arrived`);
    return engine.offer(request.response);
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
    // It returns at its next exchange.
    engine.exports.serve();
    engine.exports.asyncify_stop_unwind();
  } catch (error) {
    postMessage({ type: "broken", reason: Object(error).message });
  }
};
