// The web worker that runs a Python bot, by running `plugins/python/src/browser.py` on Pyodide.
//
// This file is a classic script with no imports, because its sandbox cannot fetch anything. The
// first message brings Pyodide's files and a message port. The requests then arrive on that port.

/** The signal that tells `browser.py` that the bot has run out of time. */
const SIGURG = 23;
/** The size of a page of WebAssembly memory. */
const PAGE_BYTES = 1 << 16;

/** The current request's time limit, until Python has been told that the time has run out. */
let limitMs = Infinity;
/** Whether Python has hit its memory limit. Memory never shrinks, so the worker must then end. */
let isFull = false;

/** @param {number} megabytes */
function limitMemory(megabytes) {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
    if (this.buffer.byteLength + pages * PAGE_BYTES <= megabytes * 2 ** 20) {
      return grow.call(this, pages);
    }
    isFull = true;
    throw new RangeError("out of memory");
  };
}

/** @param {Blob} file */
const importFile = (file) =>
  import(URL.createObjectURL(new Blob([file], { type: "text/javascript" })));

/** @param {Record<string, Blob>} files */
async function loadPython(files) {
  // Pyodide refuses to run in a classic worker, which it detects by `importScripts`. Chromium
  // cannot start a module worker from a frame without an origin, so the function is hidden.
  Object.assign(globalThis, { importScripts: undefined });
  const plainFetch = fetch;
  globalThis.fetch = async (address) => {
    const file = files[String(address).split("/").at(-1) ?? ""];
    return new Response(file, { headers: { "Content-Type": "application/wasm" } });
  };

  const python = await (
    await importFile(files["pyodide.mjs"])
  ).loadPyodide({
    indexURL: "https://pyodide.invalid/",
    createPyodideModule: (await importFile(files["pyodide.asm.mjs"])).default,
    lockFileContents: await files["pyodide-lock.json"].text(),
    env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" },
  });
  globalThis.fetch = plainFetch;
  return python;
}

/**
 * Stands in for Pyodide's interrupt buffer, which another thread could change only with a
 * `SharedArrayBuffer`. Python regularly reads the first element, and raises the signal of that
 * number. WebKit needs these calls too: it can terminate a worker only while that runs JavaScript.
 * @param {import("./progress.js").Progress} progress
 */
const interruptBuffer = (progress) => ({
  get 0() {
    progress.tick();
    if (progress.elapsedMs <= limitMs) return 0;
    limitMs = Infinity;
    return SIGURG;
  },
  set 0(_) {},
});

/**
 * @param {{ pyodide: Record<string, Blob>, arguments: string[], memory: number }} start
 * @param {import("./progress.js").Progress} progress
 * @returns {Promise<(request: string) => string>}
 */
async function startHost(start, progress) {
  const { pyodide, memory } = start;
  const [boot, width, file, ...variables] = start.arguments;
  limitMemory(memory);
  // If the bot could start a worker, it could escape the memory limit and think on
  // its opponent's time.
  Reflect.deleteProperty(globalThis, "Worker");
  const python = await loadPython(pyodide);
  const decoder = new TextDecoder();
  /** @param {Uint8Array} bytes */
  function write(bytes) {
    progress.print(decoder.decode(bytes, { stream: true }));
    return bytes.length;
  }
  python.setStdout({ write });
  python.setStderr({ write });
  python.setStdin({ stdin: () => null });
  python.setInterruptBuffer(interruptBuffer(progress));
  python.pyimport("sys").argv = python.toPy(["-c", width, file]);
  const { environ } = python.pyimport("os");
  for (let at = 0; at < variables.length; at += 2) environ.set(variables[at], variables[at + 1]);
  const host = python.runPython(boot, { globals: python.toPy({}), filename: "<string>" });
  return host((/** @type {string} */ place) => progress.locate(place));
}

onmessage = async ({ data: start, ports: [port] }) => {
  /** @type {typeof import("./progress.js")} */
  const { Progress } = await importFile(start.progress);
  const progress = new Progress((message) => port.postMessage(message));

  /** @param {Promise<string>} work */
  async function report(work) {
    const outcome = await work.then(
      (answer) => ({ answer, isBroken: isFull }),
      // The browser's stack has overflowed, or the Python interpreter has exited.
      (error) => ({ answer: `?${error?.message ?? error}`, isBroken: true }),
    );
    limitMs = Infinity;
    progress.finish(outcome);
  }
  const host = startHost(start, progress);
  report(host.then(() => "="));
  port.onmessage = ({ data: { request, seconds } }) => {
    progress.begin();
    limitMs = seconds * 1000;
    report(host.then((carryOut) => carryOut(request)));
  };
};
