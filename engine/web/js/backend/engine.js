// An instance of the engine, in a worker. It answers its requests one after another.

/** @import { Message, Request, Route } from "./types.js" */
import { Refusal } from "./refusal.js";
import { Leases } from "./sandboxes.js";
import * as scripts from "./scripts.js";
import { settings } from "./settings.js";
import { nextMessage, startWorker } from "./workers.js";

/** How long a request that is no longer wanted may go on. A new instance must load its weights. */
const GRACE_MS = 200;

export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  #leases = new Leases();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #module;
  #isLasting;

  /**
   * `isLasting` lets every request finish, for the sake of what the instance holds.
   * @param {"engine" | "play"} module
   */
  constructor(module, { isLasting = false } = {}) {
    this.#module = module;
    this.#isLasting = isLasting;
  }

  /**
   * @param {string} path
   * @param {Request} request
   * @param {(update: string) => Promise<void>} [onGames] for a tournament
   * @returns {Promise<Blob>}
   */
  ask(path, request, onGames) {
    const answer = this.#queue.then(() => this.#answer(path, request, onGames));
    this.#queue = answer.catch(() => {});
    return answer;
  }

  /** A later request starts a new instance. */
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
    const giveUp = () => setTimeout(() => limit.abort(), GRACE_MS);
    if (!this.#isLasting) signal?.addEventListener("abort", giveUp);
    try {
      const task = { body, onGames, signal: limit.signal };
      return new Blob([await this.#converse(routeOf(method, path), task)]);
    } catch (error) {
      if (!(error instanceof Refusal)) this.end();
      signal?.throwIfAborted();
      throw error;
    } finally {
      signal?.removeEventListener("abort", giveUp);
    }
  }

  /**
   * Gives the instance a request, and then all that it asks for, until it has the answer.
   * @param {Route} route
   * @param {Task} task
   */
  async #converse(route, task) {
    if (!this.#worker) {
      this.#worker = await startWorker("engine", this.#module);
      await heard(this.#worker, task.signal);
    }
    const worker = this.#worker;
    /** @type {(reply: unknown) => Promise<Message>} */
    const tell = async (reply) => {
      const isBlob = reply instanceof Blob;
      worker.postMessage(isBlob ? await reply.arrayBuffer() : JSON.stringify(reply ?? null));
      return heard(worker, task.signal);
    };

    let message = await tell(route);
    while (message.type !== "answer" && message.type !== "refuse") {
      message = await tell(await this.#replyTo(message, task));
    }
    // It now waits for the next request.
    await tell(null);
    if (message.type === "refuse") throw new Refusal(message.reason);
    return message.body;
  }

  /**
   * @param {Message} message
   * @param {Task} task
   */
  #replyTo(message, { body, onGames, signal }) {
    switch (message.type) {
      case "body":
        return body;
      case "scripts":
        return scripts.list();
      case "source":
        return scripts.source(message.name);
      case "open":
        return this.#leases.open(message, signal);
      case "call":
        return this.#leases.call(message.sandbox, message.request, message.seconds, signal);
      case "release":
        return this.#leases.release(message.sandbox);
      case "games":
        return onGames?.(message.update);
    }
  }
}

/**
 * @typedef {object} Task
 * @property {Blob} body
 * @property {(update: string) => Promise<void>} [onGames]
 * @property {AbortSignal} signal
 */

/**
 * @param {Worker} worker
 * @param {AbortSignal} signal
 */
async function heard(worker, signal) {
  /** @type {Message} */
  const message = await nextMessage(worker, signal);
  if (message.type === "broken") throw new Error(message.reason);
  return message;
}

/**
 * Every value in the page's queries is a number or a boolean.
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
    game: settings?.game ?? "",
  };
}
