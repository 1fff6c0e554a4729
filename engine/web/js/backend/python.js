// Starting Python, apart from the page.
//
// Pyodide lets a script use whatever its worker has. So the worker is made by sandbox.html, in a
// frame that has no origin, and thus no storage, and whose policy allows no request at all. The
// page fetches Pyodide for it.

/** @import { Opening, Runner } from "./types.js" */
import { downloadOnce, settings } from "./settings.js";

const FRAME = "sandbox.html";
const PYODIDE = [
  "pyodide.mjs",
  "pyodide.asm.mjs",
  "pyodide.asm.wasm",
  "python_stdlib.zip",
  "pyodide-lock.json",
];

/**
 * @param {Opening} opening
 * @returns {Promise<Runner>}
 */
export async function startPython(opening) {
  const [script, ...files] = await Promise.all([
    downloadOnce(new URL("python-worker.js", import.meta.url).href),
    ...PYODIDE.map((name) => downloadOnce(`${settings?.pyodide}${name}`)),
    // A frame does not tell if its page is missing.
    downloadOnce(FRAME),
  ]);
  const pyodide = Object.fromEntries(PYODIDE.map((name, index) => [name, files[index]]));

  const frame = Object.assign(document.createElement("iframe"), { hidden: true });
  frame.sandbox.add("allow-scripts");
  frame.src = FRAME;
  await new Promise((loaded) => document.body.appendChild(frame).addEventListener("load", loaded));

  const { port1, port2 } = new MessageChannel();
  const start = { script, pyodide, arguments: opening.arguments, memory: opening.memory };
  frame.contentWindow?.postMessage(start, "*", [port2]);
  return {
    port: port1,
    end() {
      port1.close();
      frame.remove();
    },
  };
}
