// Starting the workers that run WebAssembly.

import { downloadOnce } from "./settings.js";

/** The page's policy takes a worker's address only from this. Not every browser has the means. */
const policy = Object(globalThis).trustedTypes?.createPolicy("workers", {
  createScriptURL: String,
});

/** @type {WeakMap<Blob, Promise<WebAssembly.Module>>} */
const compiled = new WeakMap();

/**
 * Starts `KIND-worker.js`, and sends it the module `NAME.wasm`, which is compiled only once.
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
 * The next message from a port.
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
        reject(new Error(`a worker has failed: ${event.message ?? "its script did not load"}`));
      };
    }
  });
}
