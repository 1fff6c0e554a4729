// Retries a request to the engine, with exponential backoff.

import { RefusedError } from "../backend/errors.js";
import { sleep } from "../latest-task.js";

const FIRST_WAIT_MS = 250;
const MAX_WAIT_MS = 4000;

/**
 * Repeats a failing request, doubling the wait each time, until the request succeeds, the engine
 * refuses it, or `signal` aborts.
 * @template T
 * @param {() => Promise<T>} request
 * @param {AbortSignal} signal
 * @param {(error: unknown) => void} [onFailure]
 * @returns {Promise<T>}
 */
export async function retry(request, signal, onFailure) {
  for (let wait = FIRST_WAIT_MS; ; wait = Math.min(2 * wait, MAX_WAIT_MS)) {
    try {
      return await request();
    } catch (error) {
      if (error instanceof RefusedError || signal.aborted) throw error;
      onFailure?.(error);
      await sleep(wait, signal);
    }
  }
}
