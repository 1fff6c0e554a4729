// Opens in Study the game that the page's URL names.

/** @import { LineDetails } from "../types.js" */
/** @import { Game } from "./game.js" */
/** @import { Study } from "./study.js" */
import { message, sentence } from "../format.js";
import { LatestTask } from "../latest-task.js";
import { notify } from "../notices.js";

/**
 * A game to open in `Study`, at the position after `at` moves (by default, the final position).
 * @typedef {{ game: Game, at?: number }} GameToOpen
 */

export class LinkedGame {
  #task = new LatestTask();
  /** @type {LineDetails | null} */
  #line = null;
  #study;

  /** @param {Study} study */
  constructor(study) {
    this.#study = study;
    // When Study changes to another line of moves, remove the game from the URL. Otherwise the URL
    // would name the wrong game, and a reload would lose the new line.
    study.addEventListener("change", () => {
      if (this.#line === null || this.#line === study.line) return;
      this.#line = null;
      history.replaceState(null, "", "#study");
    });
  }

  /** Stops loading or tracking the linked game. Called when the URL changes. */
  leave() {
    this.#task.cancel();
    this.#line = null;
  }

  /**
   * Opens the linked game in Study, or shows a notice that says why the game cannot be opened.
   * @param {(signal: AbortSignal) => Promise<GameToOpen>} read
   * @param {(isOpen: boolean) => void} then called with the outcome, unless the URL has changed in
   *   the meantime
   */
  open(read, then) {
    const work = this.#task.run(async (signal) => {
      const { game, at } = await read(signal);
      signal.throwIfAborted();
      this.#study.load(game, at);
      this.#line = game.line;
      then(true);
    });
    work.catch((error) => {
      notify("link", `This link could not be opened. ${sentence(message(error))}`, { bad: true });
      then(false);
    });
  }
}
