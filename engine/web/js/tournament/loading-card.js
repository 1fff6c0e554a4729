// The card for a run that is on its way or was refused. It leaves the one on show as it is.

import { byId, html, set, update } from "../dom.js";
import { message, sentence } from "../format.js";

/** A run that arrives sooner does not flash the card. */
const SHOW_AFTER_MS = 300;

export class LoadingCard {
  #text = html("p", { role: "status" });
  #button = html("button", {});
  #card = html("div", { id: "loading-card", class: "card loading-card", hidden: true });
  /** @type {object | null} Stands for the latest work, while that is wanted. */
  #awaited = null;

  constructor() {
    this.#card.append(this.#text, this.#button);
    byId("results-title").closest(".card")?.before(this.#card);
    this.#button.addEventListener("click", () => {
      this.cancel();
      byId("results-title").focus();
    });
  }

  cancel() {
    this.#awaited = null;
    this.#card.hidden = true;
  }

  /**
   * Tells the user of the wait, and of a failure.
   * @template T
   * @param {Promise<T>} work
   * @param {{ waiting: string, failed: string }} words
   * @param {(result: T, isWanted: boolean) => void} then not wanted once cancelled or overtaken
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
    set(this.#text, { class: isBad && "fault" });
    update(this.#text, text);
    update(this.#button, isBad ? "Dismiss" : "Cancel");
    this.#card.scrollIntoView({ block: "nearest" });
  }
}
