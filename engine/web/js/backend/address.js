// Runs a JavaScript bot from its address, as the hex course's page does with a `<script>` element.
// This works even if the host sends no CORS headers, without which the page cannot read the file.
//
// The file runs in the browser's own JavaScript engine. So address-sandbox.html starts its worker,
// in a frame that has no origin. Each game gets a new worker, in which the file runs from scratch.

/** @import { AddressStart, Runner, SandboxMessage, SandboxSettings } from "./types.js" */
import { message } from "../format.js";
import { openFrame } from "./frames.js";
import { DOWNLOAD_ADVICE, checkReachable } from "./other-hosts.js";
import { downloadOnce, settings } from "./settings.js";

/** Firefox tells a bot its frame's address, so under `reversi serve` that address has no token. */
const FRAME = settings ? "address-sandbox.html" : "/address-sandbox.html";
const FILES = ["address-worker.js", "progress.js", "chacha.js"];
/** The browser reports all these causes alike, to keep the contents of the other host secret. */
const NOT_RUN =
  "the browser could not run the file. Open the address to check that it shows the bot’s code. " +
  `If it does, the file may have an error. ${DOWNLOAD_ADVICE}`;

/**
 * @param {SandboxSettings} opening
 * @returns {Promise<Runner>}
 */
export async function startAtAddress(opening) {
  const [script, progress, chacha] = await Promise.all(
    FILES.map((name) => downloadOnce(new URL(name, import.meta.url).href)),
  );
  const [address] = opening.arguments;
  const frame = await openFrame(FRAME);
  // The runner's port stays the same, while the workers behind it change.
  const { port1: port, port2: relay } = new MessageChannel();
  /** @type {MessagePort | undefined} */
  let worker;
  /** Whether the file has turned out to be a Node module. */
  let isModule = false;

  /**
   * Replaces the worker, and runs the file in the new worker. Returns the worker's answer.
   * @param {unknown} request
   * @param {boolean} isModule
   * @returns {Promise<SandboxMessage>}
   */
  function loadAs(request, isModule) {
    const { port1, port2 } = new MessageChannel();
    /** @type {AddressStart} */
    const start = { progress, chacha, arguments: opening.arguments, isModule };
    frame.contentWindow?.postMessage({ script, ...start }, "*", [port2]);
    worker?.close();
    worker = port1;
    worker.postMessage(request);
    return new Promise((resolve) => {
      let isLoading = true;
      port1.onmessage = ({ data }) => {
        if (!isLoading || !("answer" in Object(data))) return relay.postMessage(data);
        isLoading = false;
        resolve(data);
      };
    });
  }

  /**
   * As on QuickJS, a file that fails as a browser script is tried as a Node module.
   * @param {unknown} request
   * @returns {Promise<SandboxMessage>}
   */
  async function load(request) {
    const first = await loadAs(request, isModule);
    if (first.answer === "=") return first;
    const second = await loadAs(request, !isModule);
    if (second.answer === "=") {
      isModule = !isModule;
      return second;
    }
    if (first.answer) return first;
    await checkReachable(new URL(address));
    return { ...first, answer: `?${NOT_RUN}` };
  }

  /** @type {Runner} */
  const runner = {
    port,
    end() {
      port.close();
      worker?.close();
      frame.remove();
    },
  };
  relay.onmessage = ({ data }) => {
    if (!data.request.startsWith("load ")) return worker?.postMessage(data);
    load(data).then(
      (outcome) => relay.postMessage(outcome),
      // A bot must not forfeit a game because the connection has failed.
      (cause) => runner.onFailure?.(new Error(`cannot download ${address}: ${message(cause)}`)),
    );
  };
  relay.postMessage({ answer: "=", printed: "" });
  return runner;
}
