// Sends a script's output to the page while the script is still running, together with the place
// where a slow script is. The page then has both, even if it must end the worker. Each request is
// also timed here, in the worker, so that a slow message or a busy page never costs a bot time.
//
// This module has no imports, because Python's sandbox loads it from a blob.

/** Only this many characters are kept from the end of the output that has not been sent yet. */
const UNSENT_LIMIT = 4000;
/** How many pieces of output are sent at once during one request. More would flood the page. */
const PROMPT_MESSAGES = 200;
/** The time between messages once the prompt ones are used up, in milliseconds. */
const INTERVAL_MS = 50;

/** The clock is saved before a script runs, since the script may overwrite the global. */
const now = performance.now.bind(performance);

export class Progress {
  #post;
  #unsent = "";
  #messages = 0;
  #sentAt = 0;
  #beganAt = now();

  /** @param {(message: import("./types.js").SandboxMessage) => void} post */
  constructor(post) {
    this.#post = post;
  }

  /** Begins a request. */
  begin() {
    this.#beganAt = now();
  }

  /** The time since the current request began. */
  get elapsedMs() {
    return now() - this.#beganAt;
  }

  /** @param {string} text */
  print(text) {
    this.#unsent = (this.#unsent + text).slice(-UNSENT_LIMIT);
    this.tick();
  }

  /** Sends any output that has been held back for long enough. Call this regularly. */
  tick() {
    if (!this.#unsent) return;
    if (this.#messages < PROMPT_MESSAGES || now() - this.#sentAt > INTERVAL_MS) {
      this.#send({});
    }
  }

  /** @param {string} place The script's file and line. */
  locate(place) {
    this.#send({ place });
  }

  /**
   * Ends a request.
   * @param {{ answer: string, isBroken?: boolean }} outcome
   */
  finish(outcome) {
    this.#send({ ...outcome, ms: this.elapsedMs });
    this.#messages = 0;
  }

  /** @param {Omit<import("./types.js").SandboxMessage, "printed">} news */
  #send(news) {
    this.#post({ ...news, printed: this.#unsent });
    this.#unsent = "";
    this.#messages += 1;
    this.#sentAt = now();
  }
}
