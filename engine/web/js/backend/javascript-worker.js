// The web worker that runs a JavaScript bot. It provides the functions that
// `plugins/javascript/src/browser.rs` imports.
//
// The bot runs in the QuickJS interpreter, compiled to WebAssembly, so it cannot reach the page.
// The page's first message is the compiled module, and each later message is a request to the bot.

import { Instance } from "./instance.js";

/** Only this many characters are kept from the end of what a script prints during one request. */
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
    postMessage({ answer: `?${error}`, printed: printed.toWellFormed(), isBroken: true });
  }
};
