// Starts the web workers that run WebAssembly modules, and waits for their messages.

import { downloadOnce } from "./settings.js";

/**
 * The Trusted Types policy through which the page's Content Security Policy requires a worker's URL
 * to pass. It is undefined in browsers without Trusted Types.
 */
const policy = Object(globalThis).trustedTypes?.createPolicy("workers", {
  createScriptURL: String,
});

/** @type {WeakMap<Blob, Promise<WebAssembly.Module>>} */
const compiled = new WeakMap();

/**
 * Starts the worker `${kind}-worker.js`, and sends it the module `${name}.wasm`. Each module is
 * downloaded and compiled only once.
 * @param {"engine" | "javascript"} kind
 * @param {string} [name]
 */
export async function startWorker(kind, name = kind) {
  const file = await downloadOnce(`modules/${name}.wasm`);
  if (!compiled.has(file)) compiled.set(file, file.arrayBuffer().then(WebAssembly.compile));
  const module = await compiled.get(file)?.catch((cause) => {
    throw new Error(`cannot run modules/${name}.wasm: ${cause.message}`, { cause });
  });

  const address = new URL(`${kind}-worker.js`, import.meta.url).href;
  const worker = new Worker(policy?.createScriptURL(address) ?? address, { type: "module" });
  worker.postMessage(module);
  return worker;
}

/**
 * Waits for the next message from a worker or a port. The promise rejects if the worker fails, or
 * if `signal` is aborted.
 * @param {Worker | MessagePort} port
 * @param {AbortSignal} signal
 * @returns {Promise<any>}
 */
export function nextMessage(port, signal) {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    port.onmessage = (/** @type {MessageEvent} */ { data }) => {
      signal.removeEventListener("abort", abort);
      resolve(data);
    };
    if (port instanceof Worker) {
      port.onerror = (event) => {
        event.preventDefault();
        reject(
          new Error(`the page could not run the engine: ${event.message ?? "a file did not load"}`),
        );
      };
    }
  });
}
