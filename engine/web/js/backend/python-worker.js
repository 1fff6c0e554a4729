// Runs `plugins/python/src/browser.py` on Pyodide.
//
// It is a classic script that imports nothing of the page's, since its sandbox can fetch nothing.
// The first message brings Pyodide's files and a port, on which the requests then come.

/** The most that is passed on of what a script prints during one request, in characters. */
const PRINTED_LIMIT = 2000;
const PAGE_BYTES = 1 << 16;

const decoder = new TextDecoder();
let printed = "";
/** A module's memory never shrinks, so one that has met its limit is of no more use. */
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
  // Pyodide refuses a classic worker, which it knows by this. Chromium has no other kind here.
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
  // A worker of the script's own would have no limit, and could think out of turn.
  Reflect.deleteProperty(globalThis, "Worker");
  const python = await loadPython(pyodide);
  python.setStdout({ write });
  python.setStderr({ write });
  python.setStdin({ stdin: () => null });
  // WebKit can end a worker only while it runs JavaScript. With this, Python runs some regularly.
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
      (answer) => ({ answer, isSpent: isFull }),
      // The browser's stack has overflowed, or Python has ended.
      (error) => ({ answer: `?${error?.message ?? error}`, isSpent: true }),
    );
    port.postMessage({ ...outcome, printed });
    printed = "";
  }
  const host = startHost(data);
  report(host.then(() => "="));
  port.onmessage = ({ data }) => report(host.then((carryOut) => carryOut(data)));
};
