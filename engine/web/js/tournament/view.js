// The Tournament view: starts a tournament or opens a record, and displays the results.

/** @import { Game } from "../game/game.js" */
/** @import { Roster } from "../roster.js" */
/** @import { Slot } from "../store.js" */
/** @import { BoardLayout } from "../types.js" */
/** @import { Bookmark } from "./run.js" */
import { isStatic } from "../api.js";
import { onChosen } from "../files.js";
import * as storage from "../library/storage.js";
import { forTab } from "../store.js";
import { setUpEntryForm } from "./entry-form.js";
import { LoadingCard } from "./loading-card.js";
import { Results } from "./results.js";
import { Run } from "./run.js";

/** @type {Slot<Bookmark>} */
const saved = forTab("run");

export class TournamentView {
  #loadingCard = new LoadingCard();
  /** @type {Run | null} */
  #run = null;
  #results;

  /**
   * @param {BoardLayout[]} boards
   * @param {string} game
   * @param {Roster} roster
   * @param {(game: Game) => void} onOpen shows a game on the board
   */
  constructor(boards, game, roster, onOpen) {
    this.#results = new Results(onOpen);
    setUpEntryForm(boards, game, roster, (entry) => {
      this.#results.focus();
      this.#load(Run.start(entry), "Loading the bots…", "The tournament did not start.");
    });
    onChosen("open-record", "record-file", (file) => this.open(file));
    const bookmark = saved.read();
    if (!bookmark) return;
    const last = restoreRun(bookmark);
    this.#load(last, "Finding the last tournament…", "The last tournament failed to open.");
  }

  /**
   * @param {File} record
   * @param {string} [key] the record's id in the library, if the record was opened from the library
   */
  async open(record, key) {
    // Wait a frame before focusing, since this view may not be visible yet.
    requestAnimationFrame(() => this.#results.focus());
    // This tournament is already displayed. Keep it, as the library's copy may be out of date.
    if (key !== undefined && key === this.#run?.key) return this.#loadingCard.cancel();
    const { name, size, lastModified } = record;
    const place = { key: key ?? [name, size, lastModified].join(), isKept: key !== undefined };
    return this.#load(Run.open(record, place), `Reading ${name}…`, `${name} failed to open.`);
  }

  /**
   * Displays a tournament once the engine has accepted it. The tournament that it replaces is
   * stopped and saved to the library.
   * @param {Promise<Run | null>} pending
   * @param {string} waiting
   * @param {string} failed
   */
  #load(pending, waiting, failed) {
    const settled = pending.then((run) => run?.saveIfFinished());
    return this.#loadingCard.waitFor(settled, { waiting, failed }, (run, isWanted) => {
      if (!run) return;
      run.follow();
      (isWanted ? this.#run : run)?.stop();
      if (!isWanted) return;
      this.#run = run;
      run.addEventListener("change", () => run === this.#run && this.#show(run));
      this.#show(run);
    });
  }

  /** @param {Run} run */
  #show(run) {
    saved.write(run.bookmark);
    this.#results.show(run);
  }
}

/**
 * Finds the tournament that was displayed before a reload, on the server or else in the library.
 * @param {Bookmark} bookmark
 */
async function restoreRun(bookmark) {
  const run = isStatic ? null : await Run.find(bookmark).catch(() => null);
  if (run) return run;
  const item = (await storage.list()).find(({ id }) => id === bookmark.key);
  return item?.kind === "tournament" ? Run.open(item.content, { ...bookmark, isKept: true }) : null;
}
