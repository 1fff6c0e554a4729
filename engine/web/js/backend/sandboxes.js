// The workers in which scripts run. Each serves one script, and one game at a time.

/** @import { Opening, Outcome, Runner } from "./types.js" */
import { startPython } from "./python.js";
import { nextMessage, startWorker } from "./workers.js";

/** How many wait for their script's next game, since Python takes seconds to start. */
const MOST_IDLE = 6;
/** How long a language may take to start, once its files are here. */
const STARTING_MS = 120_000;
/** The most that is taken of an answer, or of what was printed, in characters. */
const TEXT_LIMIT = 2000;

/** @type {Record<Opening["language"], (opening: Opening) => Promise<Runner>>} */
const STARTERS = {
  Python: startPython,
  async JavaScript() {
    const worker = await startWorker("javascript");
    return { port: worker, end: () => worker.terminate() };
  },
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
   * @param {Opening} opening
   * @param {AbortSignal} signal
   */
  static async start(opening, signal) {
    const sandbox = new Sandbox(opening.key, await STARTERS[opening.language](opening));
    const { answer } = await sandbox.#outcome(STARTING_MS, signal);
    if (answer === "=") return sandbox;
    throw new Error(`${opening.language} did not start: ${answer?.slice(1) ?? "it took too long"}`);
  }

  /**
   * @param {string} request
   * @param {number} seconds
   * @param {AbortSignal} signal
   * @returns {Promise<Outcome>}
   */
  async call(request, seconds, signal) {
    if (this.isEnded) return { answer: "?it ran out of memory", printed: "" };
    this.runner.port.postMessage(request);
    return this.#outcome(seconds * 1000, signal);
  }

  /**
   * @param {number} milliseconds
   * @param {AbortSignal} signal
   * @returns {Promise<Outcome>}
   */
  async #outcome(milliseconds, signal) {
    const late = Promise.withResolvers();
    const timer = setTimeout(() => late.resolve(null), milliseconds);
    try {
      const said = await Promise.race([nextMessage(this.runner.port, signal), late.promise]);
      if (!said || said.isSpent) this.end();
      // A Python script can get at the port, so nothing is assumed of what comes from it.
      return { answer: said ? asText(said.answer) : null, printed: asText(said?.printed) };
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
const asText = (value) =>
  typeof value === "string" ? value.slice(0, TEXT_LIMIT).toWellFormed() : "";

/** @type {Sandbox[]} the one that has waited longest is first */
const idle = [];

/** The sandboxes that one instance of the engine is using, by number. */
export class Leases {
  /** @type {Map<number, Sandbox>} */
  #held = new Map();
  #count = 0;

  /**
   * @param {Opening} opening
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
    if (idle.length > MOST_IDLE) idle.shift()?.end();
  }

  releaseAll() {
    for (const number of this.#held.keys()) this.release(number);
  }
}
