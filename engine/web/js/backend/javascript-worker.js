// The worker's side of `plugins/javascript/src/browser.rs`.
//
// A script runs in QuickJS, inside the module, so it can reach nothing but the imports below.
// The first message is the module, and each later one is a request.

import { Instance } from "./instance.js";

/** The most that is passed on of what a script prints during one request, in characters. */
const PRINTED_LIMIT = 2000;

const quickjs = new Instance();
let [answer, printed] = ["", ""];

/** @type {Record<string, (pointer: number, length: number) => void>} */
const worker = {
  take_request: quickjs.take,
  answer: (pointer, length) => (answer = quickjs.text(pointer, length)),
  print: (pointer, length) =>
    (printed = (printed + quickjs.text(pointer, length)).slice(-PRINTED_LIMIT)),
};
const env = { __rquickjs_host_now_us: () => Date.now() * 1000 };

onmessage = async ({ data }) => {
  [answer, printed] = ["=", ""];
  try {
    if (data instanceof WebAssembly.Module) await quickjs.start(data, { worker, env });
    else quickjs.exports.ask(quickjs.offer(data));
    postMessage({ answer, printed: printed.toWellFormed() });
  } catch (error) {
    // The browser's stack has overflowed, or the module has run out of memory.
    postMessage({ answer: `?${error}`, printed: printed.toWellFormed(), isSpent: true });
  }
};
