// The web worker that runs a Python bot, by running `plugins/python/src/browser.py` on Pyodide.
//
// This file is a classic script with no imports, because its sandbox cannot fetch anything. The
// first message brings Pyodide's files and a message port. The requests then arrive on that port.

/** Only this many characters are kept from the end of what a script prints during one request. */
const PRINTED_LIMIT = 2000;
/** The size of a page of WebAssembly memory. */
const PAGE_BYTES = 1 << 16;

const decoder = new TextDecoder();
let printed = "";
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

/** @param {Record<string, Blob>} files */
async function loadPython(files) {
  /** @param {string} name */
  const load = (name) =>
    import(URL.createObjectURL(new Blob([files[name]], { type: "text/javascript" })));
  // Pyodide refuses to run in a classic worker, which it detects by `importScripts`. Chromium
  // cannot start a module worker from a frame without an origin, so the function is hidden.
  Object.assign(globalThis, { importScripts: undefined });
  const plainFetch = fetch;
  globalThis.fetch = async (address) => {
    const file = files[String(address).split("/").at(-1) ?? ""];
    return new Response(file, { headers: { "Content-Type": "application/wasm" } });
  };

  const python = await (
    await load("pyodide.mjs")
  ).loadPyodide({
    indexURL: "https://pyodide.invalid/",
    createPyodideModule: (await load("pyodide.asm.mjs")).default,
    lockFileContents: await files["pyodide-lock.json"].text(),
    env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" },
  });
  globalThis.fetch = plainFetch;
  return python;
}

/** @param {Uint8Array} bytes */
function write(bytes) {
  printed = (printed + decoder.decode(bytes, { stream: true })).slice(-PRINTED_LIMIT);
  return bytes.length;
}

/**
 * @param {{ pyodide: Record<string, Blob>, arguments: string[], memory: number }} start
 * @returns {Promise<(request: string) => string>}
 */
async function startHost({ pyodide, arguments: [boot, width, file, ...variables], memory }) {
  limitMemory(memory);
  // If the bot could start a worker, it could escape the memory limit and think on
  // its opponent's time.
  Reflect.deleteProperty(globalThis, "Worker");
  const python = await loadPython(pyodide);
  python.setStdout({ write });
  python.setStderr({ write });
  python.setStdin({ stdin: () => null });
  // WebKit can terminate a worker only while the worker runs JavaScript. An interrupt buffer makes
  // Python call into JavaScript regularly.
  python.setInterruptBuffer(new Int32Array(1));
  python.pyimport("sys").argv = python.toPy(["-c", width, file]);
  const { environ } = python.pyimport("os");
  for (let at = 0; at < variables.length; at += 2) environ.set(variables[at], variables[at + 1]);
  return python.runPython(boot, { globals: python.toPy({}), filename: "<string>" });
}

onmessage = ({ data, ports: [port] }) => {
  /** @param {Promise<string>} work */
  async function report(work) {
    const outcome = await work.then(
      (answer) => ({ answer, isBroken: isFull }),
      // The browser's stack has overflowed, or the Python interpreter has exited.
      (error) => ({ answer: `?${error?.message ?? error}`, isBroken: true }),
    );
    port.postMessage({ ...outcome, printed });
    printed = "";
  }
  const host = startHost(data);
  report(host.then(() => "="));
  port.onmessage = ({ data }) => report(host.then((carryOut) => carryOut(data)));
};
