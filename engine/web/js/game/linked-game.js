// The game that the page's address names.

/** @import { Line } from "../types.js" */
/** @import { GameToOpen } from "./session.js" */
/** @import { Study } from "./study.js" */
import { message, sentence } from "../format.js";
import { LatestTask } from "../latest-task.js";
import { notify } from "../notices.js";
import { recordedGame } from "./game.js";

export class LinkedGame {
  #task = new LatestTask();
  /** @type {Line | null} */
  #line = null;
  #study;

  /** @param {Study} study */
  constructor(study) {
    this.#study = study;
    // Once another line is on show the address would mislead, and a reload would lose that line.
    study.addEventListener("change", () => {
      if (this.#line === null || this.#line === study.line) return;
      this.#line = null;
      history.replaceState(null, "", "#study");
    });
  }

  /** Called when the address changes. */
  leave() {
    this.#task.cancel();
    this.#line = null;
  }

  /**
   * Puts the game under study, or tells the user why not.
   * @param {(signal: AbortSignal) => Promise<GameToOpen>} read
   * @param {(isOpen: boolean) => void} then called unless the address has changed meanwhile
   */
  open(read, then) {
    const work = this.#task.run(async (signal) => {
      const { line, details, at } = await read(signal);
      signal.throwIfAborted();
      this.#study.load(recordedGame(line, details), at);
      this.#line = line;
      then(true);
    });
    work.catch((error) => {
      notify("link", `This link does not open. ${sentence(message(error))}`, { bad: true });
      then(false);
    });
  }
}
