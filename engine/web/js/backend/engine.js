// The page's handle on one instance of the engine, which runs in a web worker. The instance answers
// requests one at a time.

/** @import { Message, Request, Route } from "./types.js" */
import { errorOf } from "./errors.js";
import { SandboxLeases } from "./sandboxes.js";
import * as scripts from "./scripts.js";
import { downloadOnce, settings } from "./settings.js";
import { nextMessage, startWorker } from "./workers.js";

/**
 * How long an aborted request may continue before its instance is terminated. Letting a request
 * finish is often cheaper, because a new instance has to load the search's weights again.
 */
const GRACE_MS = 200;

export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  #leases = new SandboxLeases();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #module;
  #isPersistent;

  /**
   * A persistent instance is never terminated to cancel a request, so it keeps what it has stored.
   * @param {"engine" | "play"} module
   */
  constructor(module, { isPersistent = false } = {}) {
    this.#module = module;
    this.#isPersistent = isPersistent;
  }

  /**
   * Queues a request, and returns the body of its answer.
   * @param {string} path
   * @param {Request} request
   * @param {(update: string) => Promise<void>} [onGames] receives a running tournament's new games
   * @returns {Promise<Blob>}
   */
  ask(path, request, onGames) {
    const answer = this.#queue.then(() => this.#answer(path, request, onGames));
    this.#queue = answer.catch(() => {});
    return answer;
  }

  /** Terminates the instance's worker. The next request starts a new worker. */
  end() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#leases.releaseAll();
  }

  /**
   * @param {string} path
   * @param {Request} request
   * @param {(update: string) => Promise<void>} [onGames]
   */
  async #answer(path, { method = "GET", body = new Blob(), signal }, onGames) {
    signal?.throwIfAborted();
    const limit = new AbortController();
    const cancelSoon = () => setTimeout(() => limit.abort(), GRACE_MS);
    if (!this.#isPersistent) signal?.addEventListener("abort", cancelSoon);
    /** @type {Message | undefined} */
    let last;
    try {
      last = await this.#runRequest(routeOf(method, path), {
        body,
        onGames,
        signal: limit.signal,
        asked: signal,
      });
      if (last.type === "refuse") throw errorOf(last.kind, last.reason);
      return new Blob([last.body]);
    } catch (error) {
      // An instance that failed or was cancelled in the middle of a request cannot take another.
      if (!last) this.end();
      signal?.throwIfAborted();
      throw error;
    } finally {
      signal?.removeEventListener("abort", cancelSoon);
    }
  }

  /**
   * Sends a request to the instance, and replies to the instance's messages until the request ends.
   * Returns the last message, which holds the answer or the error.
   * @param {Route} route
   * @param {Task} task
   */
  async #runRequest(route, task) {
    if (!this.#worker) {
      this.#worker = await startWorker("engine", this.#module);
      await receive(this.#worker, task.signal);
    }
    const worker = this.#worker;
    /** @type {(reply: unknown) => Promise<Message>} */
    const tell = async (reply) => {
      const isBlob = reply instanceof Blob;
      worker.postMessage(isBlob ? await reply.arrayBuffer() : JSON.stringify(reply ?? null));
      return receive(worker, task.signal);
    };

    let message = await tell(route);
    while (message.type !== "answer" && message.type !== "refuse") {
      message = await tell(await this.#replyTo(message, task));
    }
    // After this reply to its last message, the instance waits for the next request.
    await tell(null);
    return message;
  }

  /**
   * @param {Message} message
   * @param {Task} task
   */
  #replyTo(message, { body, onGames, signal, asked }) {
    switch (message.type) {
      case "body":
        return body;
      case "scripts":
        return scripts.list();
      case "rubric":
        return settings?.rubric ? downloadOnce(settings.rubric) : null;
      case "source":
        return scripts.source(message.name);
      case "open":
        return this.#leases.open(message, signal);
      case "call":
        // Between two calls, a request can be cancelled without ending the script's sandbox.
        asked?.throwIfAborted();
        return this.#leases.call(message.sandbox, message.request, message.seconds, signal);
      case "release":
        return this.#leases.release(message.sandbox);
      case "games":
        return onGames?.(message.update);
    }
  }
}

/**
 * The parts of a request that the page needs while the instance works on that request.
 * @typedef {object} Task
 * @property {Blob} body
 * @property {(update: string) => Promise<void>} [onGames]
 * @property {AbortSignal} [asked] aborted as soon as the request is cancelled
 * @property {AbortSignal} signal aborted when a cancelled request must be ended by force
 */

/**
 * Waits for the next message from an engine's worker. Throws if the engine has crashed.
 * @param {Worker} worker
 * @param {AbortSignal} signal
 */
async function receive(worker, signal) {
  /** @type {Message} */
  const message = await nextMessage(worker, signal);
  if (message.type === "broken") throw errorOf(message.kind, message.reason);
  return message;
}

/**
 * Converts a request's method and URL to the form that the engine takes. The values in the query
 * string are parsed as JSON, since the page sends only numbers and booleans there.
 * @param {string} method
 * @param {string} address
 * @returns {Route}
 */
function routeOf(method, address) {
  const [path, search] = address.split("?");
  const query = [...new URLSearchParams(search)].map(([key, value]) => [key, JSON.parse(value)]);
  return {
    method,
    path: path.split("/").map(decodeURIComponent),
    query: JSON.stringify(Object.fromEntries(query)),
    // Under `reversi serve`, the browser plays only the games of the hex course.
    game: settings?.game ?? "hex",
    ...settings?.rules,
  };
}
