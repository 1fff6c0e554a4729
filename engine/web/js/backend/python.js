// Starts a worker for a Python bot, isolated from the page.
//
// Pyodide lets a Python script use every browser API of its worker. So sandbox.html starts the
// worker, in a frame that has no origin and therefore no storage. The frame's Content Security
// Policy forbids all requests, so the page downloads Pyodide's files and passes them in.

/** @import { SandboxSettings, Runner } from "./types.js" */
import { openFrame } from "./frames.js";
import { downloadOnce, settings } from "./settings.js";

const FRAME = "sandbox.html";
/** How long Python gets after a timeout, to begin saying where the bot is stuck. */
const LOCATING_MS = 2000;
const PYODIDE = [
  "pyodide.mjs",
  "pyodide.asm.mjs",
  "pyodide.asm.wasm",
  "python_stdlib.zip",
  "pyodide-lock.json",
];

/**
 * @param {SandboxSettings} opening
 * @returns {Promise<Runner>}
 */
export async function startPython(opening) {
  const [script, progress, ...files] = await Promise.all([
    downloadOnce(new URL("python-worker.js", import.meta.url).href),
    downloadOnce(new URL("progress.js", import.meta.url).href),
    ...PYODIDE.map((name) => downloadOnce(`${settings?.pyodide}${name}`)),
  ]);
  const pyodide = Object.fromEntries(PYODIDE.map((name, index) => [name, files[index]]));

  const frame = await openFrame(FRAME);
  const { port1, port2 } = new MessageChannel();
  const start = { script, progress, pyodide, arguments: opening.arguments, memory: opening.memory };
  frame.contentWindow?.postMessage(start, "*", [port2]);
  return {
    port: port1,
    locatingMs: LOCATING_MS,
    end() {
      port1.close();
      frame.remove();
    },
  };
}
