// The web worker that runs a JavaScript bot. It provides the functions that
// `plugins/javascript/src/browser.rs` imports.
//
// The bot runs in the QuickJS interpreter, compiled to WebAssembly, so it cannot reach the page.
// The page's first message is the compiled module, and each later message is a request to the bot.

import { Instance } from "./instance.js";
import { Progress } from "./progress.js";

const quickjs = new Instance();
const progress = new Progress((message) => postMessage(message));
let answer = "";

/** @type {Record<string, (pointer: number, length: number) => unknown>} */
const worker = {
  take_request: quickjs.take,
  answer: (pointer, length) => (answer = quickjs.text(pointer, length)),
  print: (pointer, length) => progress.print(`${quickjs.text(pointer, length)}\n`),
  locate: (pointer, length) => progress.locate(quickjs.text(pointer, length)),
  // QuickJS reads the clock regularly while a script runs.
  milliseconds() {
    progress.tick();
    return performance.now();
  },
};
const env = { __rquickjs_host_now_us: () => Date.now() * 1000 };

onmessage = async ({ data }) => {
  progress.begin();
  answer = "=";
  try {
    if (data instanceof WebAssembly.Module) await quickjs.start(data, { worker, env });
    else quickjs.exports.ask(quickjs.offer(data.request));
    progress.finish({ answer });
  } catch (error) {
    // The browser's stack has overflowed, or the module has run out of memory.
    progress.finish({ answer: `?${error}`, isBroken: true });
  }
};
