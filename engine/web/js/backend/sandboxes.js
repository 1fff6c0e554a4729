// The sandboxes in which users' scripts run. A sandbox is a web worker that holds one script, and
// plays one game at a time.

/** @import { SandboxSettings, SandboxReply, Runner } from "./types.js" */
import { startPython } from "./python.js";
import { nextMessage, startWorker } from "./workers.js";

/** How many idle sandboxes are kept for reuse. Starting Python again would take seconds. */
const MAX_IDLE = 6;
/** How long an interpreter may take to start, after its files have been downloaded. */
const START_TIMEOUT_MS = 120_000;
/** How long a worker may still correct the place that it has named after a timeout. */
const CORRECTING_MS = 300;
/** If the page was busy at a timeout, the longest that it waits for an answer that was held up. */
const CATCHING_UP_MS = 500;
/** The longest delay that `setTimeout` takes. With a longer delay, the timer would fire at once. */
const MAX_DELAY_MS = 2 ** 31 - 1;
/** A script's answer is cut to this many characters. */
const TEXT_LIMIT = 2000;
/** How many characters are kept from the end of a script's output. The engine keeps fewer. */
const PRINTED_LIMIT = 4000;

/** @type {Record<SandboxSettings["language"], (opening: SandboxSettings) => Promise<Runner>>} */
const STARTERS = {
  Python: startPython,
  async JavaScript() {
    const worker = await startWorker("javascript");
    return { port: worker, end: () => worker.terminate() };
  },
  "JavaScript at an address": async (opening) =>
    (await import("./address.js")).startAtAddress(opening),
};

class Sandbox {
  isEnded = false;

  /**
   * @param {string} key
   * @param {Runner} runner
   */
  constructor(key, runner) {
    this.key = key;
    this.runner = runner;
  }

  /**
   * @param {SandboxSettings} opening
   * @param {AbortSignal} signal
   */
  static async start(opening, signal) {
    const sandbox = new Sandbox(opening.key, await STARTERS[opening.language](opening));
    const { answer } = await sandbox.#outcome(START_TIMEOUT_MS, signal);
    if (answer === "=") return sandbox;
    throw new Error(`${opening.language} did not start: ${answer?.slice(1) ?? "it took too long"}`);
  }

  /**
   * @param {string} request
   * @param {number} seconds
   * @param {AbortSignal} signal
   * @returns {Promise<SandboxReply>}
   */
  async call(request, seconds, signal) {
    if (this.isEnded) {
      return { answer: "?the bot ran out of memory", printed: "", place: "", ms: 0, isEnded: true };
    }
    this.runner.port.postMessage({ request, seconds });
    return this.#outcome(Math.min(seconds * 1000, MAX_DELAY_MS), signal, this.runner.locatingMs);
  }

  /**
   * Waits for the worker's answer. If none comes within `milliseconds`, the request has timed out.
   * The worker then has up to `locatingMs` to say where the script is, before the sandbox is ended.
   * The worker's own measure decides whether an answer is in time, since the page may be busy.
   * @param {number} milliseconds
   * @param {AbortSignal} signal
   * @returns {Promise<SandboxReply>}
   */
  async #outcome(milliseconds, signal, locatingMs = 0) {
    let [printed, place, isLate] = ["", "", false];
    const correctingMs = Math.min(CORRECTING_MS, locatingMs);
    const listen = async () => {
      for (;;) {
        // A Python script can post messages on the port itself, so their content is not trusted.
        const said = Object(await nextMessage(this.runner.port, signal));
        printed = (printed + asText(said.printed)).slice(-PRINTED_LIMIT);
        if (isLate && !place && asText(said.place)) endAfter(correctingMs);
        place = asText(said.place).slice(0, TEXT_LIMIT) || place;
        if (!("answer" in said)) continue;
        if (typeof said.ms !== "number") return isLate ? null : { ...said, ms: 0 };
        return said.ms <= milliseconds ? said : null;
      }
    };
    const over = Promise.withResolvers();
    this.runner.onFailure = over.reject;
    const due = performance.now() + milliseconds;
    let timer = setTimeout(() => {
      isLate = true;
      const catchingUpMs = Math.min(performance.now() - due, CATCHING_UP_MS);
      endAfter(Math.max(place ? correctingMs : locatingMs, catchingUpMs));
    }, milliseconds);
    /** @param {number} delay */
    function endAfter(delay) {
      clearTimeout(timer);
      timer = setTimeout(() => over.resolve(null), delay);
    }
    try {
      const said = await Promise.race([listen(), over.promise]);
      if (!said || said.isBroken) this.end();
      const answer = said && asText(said.answer).slice(0, TEXT_LIMIT).toWellFormed();
      const ms = Math.max(said?.ms ?? 0, 0);
      const { isEnded } = this;
      return { answer, printed: printed.toWellFormed(), place: place.toWellFormed(), ms, isEnded };
    } catch (error) {
      this.end();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  end() {
    this.isEnded = true;
    this.runner.end();
  }
}

/** @param {unknown} value */
const asText = (value) => (typeof value === "string" ? value : "");

/** @type {Sandbox[]} The sandboxes that are kept for reuse, least recently used first. */
const idle = [];

/** The sandboxes that one instance of the engine is using, each under a number. */
export class SandboxLeases {
  /** @type {Map<number, Sandbox>} */
  #held = new Map();
  #count = 0;

  /**
   * @param {SandboxSettings} opening
   * @param {AbortSignal} signal
   */
  async open(opening, signal) {
    const place = idle.findLastIndex(({ key }) => key === opening.key);
    const sandbox = place < 0 ? await Sandbox.start(opening, signal) : idle.splice(place, 1)[0];
    this.#held.set(++this.#count, sandbox);
    return this.#count;
  }

  /**
   * @param {number} number
   * @param {Parameters<Sandbox["call"]>} call
   */
  call(number, ...call) {
    return this.#held.get(number)?.call(...call);
  }

  /** @param {number} number */
  release(number) {
    const sandbox = this.#held.get(number);
    this.#held.delete(number);
    if (sandbox && !sandbox.isEnded) idle.push(sandbox);
    if (idle.length > MAX_IDLE) idle.shift()?.end();
  }

  releaseAll() {
    for (const number of this.#held.keys()) this.release(number);
  }
}
