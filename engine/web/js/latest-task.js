// Work of which only the latest matters.

/** Starting it again aborts the run before, and with its requests the server's work too. */
export class LatestTask {
  #controller = new AbortController();

  cancel() {
    this.#controller.abort();
  }

  /**
   * Rejects as `work` does, unless it was aborted.
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  async run(work) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) throw error;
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
