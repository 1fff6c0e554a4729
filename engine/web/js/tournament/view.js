// Starting or opening a tournament, and choosing the one on show.

/** @import { GameToOpen } from "../game/session.js" */
/** @import { Roster } from "../roster.js" */
/** @import { Slot } from "../store.js" */
/** @import { Board, Site } from "../types.js" */
/** @import { Bookmark } from "./run.js" */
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
   * @param {Site} site
   * @param {Board[]} boards
   * @param {string} game
   * @param {Roster} roster
   * @param {(game: GameToOpen) => void} onOpen shows a game on the board
   */
  constructor(site, boards, game, roster, onOpen) {
    this.#results = new Results(onOpen);
    setUpEntryForm(boards, game, roster, (entry) => {
      this.#results.focus();
      this.#showWhenReady(Run.start(entry), "Loading the bots…", "The tournament did not start.");
    });
    onChosen("open-record", "record-file", (file) => this.open(file));
    const bookmark = saved.read();
    if (!bookmark) return;
    const last = restoreRun(bookmark, site);
    this.#showWhenReady(last, "Finding the last tournament…", "The last tournament does not open.");
  }

  /**
   * @param {File} record
   * @param {string} [key] its id in the library, if it comes from there
   */
  async open(record, key) {
    // The caller may only just have asked for this view.
    requestAnimationFrame(() => this.#results.focus());
    // The library's copy of a run that is still going lags behind it.
    if (key !== undefined && key === this.#run?.key) return this.#loadingCard.cancel();
    const { name, size, lastModified } = record;
    const place = { key: key ?? [name, size, lastModified].join(), isKept: key !== undefined };
    return this.#showWhenReady(
      Run.open(record, place),
      `Reading ${name}…`,
      `${name} does not open.`,
    );
  }

  /**
   * Shows a run once the engine has accepted it. The one that loses its place is stopped, and
   * goes into the library.
   * @param {Promise<Run | null>} pending
   * @param {string} waiting
   * @param {string} failed
   */
  #showWhenReady(pending, waiting, failed) {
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
 * The run from before a reload: from the server if that still has it, or else from the library.
 * @param {Bookmark} bookmark
 * @param {Site} site
 */
async function restoreRun(bookmark, { isStatic }) {
  const run = isStatic ? null : await Run.find(bookmark).catch(() => null);
  if (run) return run;
  const item = (await storage.list()).find(({ id }) => id === bookmark.key);
  return item?.kind === "tournament" ? Run.open(item.content, { ...bookmark, isKept: true }) : null;
}
