// The card that says that a tournament is loading or has failed to start. The previous tournament's
// results stay visible below the card.

import { byId, onPress, set, update } from "../dom.js";
import { message, sentence } from "../format.js";

/** The card appears only after this delay, so that it does not flash when loading is quick. */
const SHOW_AFTER_MS = 300;

export class LoadingCard {
  #card = byId("loading-card");
  /**
   * The promise being waited for. `null` once the wait is over or cancelled.
   * @type {object | null}
   */
  #awaited = null;

  constructor() {
    onPress("loading-cancel", () => {
      this.cancel();
      byId("results-title").focus();
    });
  }

  cancel() {
    this.#awaited = null;
    this.#card.hidden = true;
  }

  /**
   * Waits for `work`. Shows the `waiting` message meanwhile, and the `failed` message if `work`
   * rejects.
   * @template T
   * @param {Promise<T>} work
   * @param {{ waiting: string, failed: string }} words
   * @param {(result: T, isWanted: boolean) => void} then called on success. `isWanted` is false if
   *   the user cancelled, or started another tournament in the meantime.
   */
  async waitFor(work, { waiting, failed }, then) {
    this.cancel();
    this.#awaited = work;
    const isWanted = () => this.#awaited === work;
    const timer = setTimeout(() => isWanted() && this.#showMessage(waiting, false), SHOW_AFTER_MS);
    try {
      const result = await work;
      const wasWanted = isWanted();
      if (wasWanted) this.cancel();
      then(result, wasWanted);
    } catch (error) {
      if (!isWanted()) throw error;
      this.#showMessage(`${failed} ${sentence(message(error))}`, true);
    } finally {
      clearTimeout(timer);
    }
  }

  /**
   * @param {string} text
   * @param {boolean} isBad
   */
  #showMessage(text, isBad) {
    this.#card.hidden = false;
    set(byId("loading-status"), { class: isBad && "fault" });
    update(byId("loading-status"), text);
    update(byId("loading-cancel"), isBad ? "Dismiss" : "Cancel");
    this.#card.scrollIntoView({ block: "nearest" });
  }
}
