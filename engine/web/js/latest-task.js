// Cancellable asynchronous work, where starting a new run cancels the previous run.

/**
 * Runs one task at a time. Starting a task aborts the previous task's requests, which also stops
 * the engine's work on those requests.
 */
export class LatestTask {
  #controller = new AbortController();
  #onError;

  /** @param {(error: unknown) => void} [onError] without this handler, `run` rethrows errors */
  constructor(onError) {
    this.#onError = onError;
  }

  cancel() {
    this.#controller.abort();
  }

  /**
   * Aborts the previous task and runs `work`. An error from `work` is ignored if `work` was itself
   * aborted.
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  async run(work) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    try {
      await work(signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!this.#onError) throw error;
      this.#onError(error);
    }
  }
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} [signal]
 */
export async function sleep(milliseconds, signal) {
  if (milliseconds > 0) await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal?.throwIfAborted();
}
