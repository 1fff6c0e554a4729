// The Tournament view: starts a tournament or opens a record, and displays the results.

/** @import { Game } from "../game/game.js" */
/** @import { SavedTournament } from "../library/storage.js" */
/** @import { Roster } from "../roster.js" */
/** @import { Slot } from "../store.js" */
/** @import { BoardList } from "../types.js" */
/** @import { Bookmark } from "./run.js" */
import { isInBrowser } from "../api.js";
import { byId } from "../dom.js";
import { onChosen } from "../files.js";
import { go } from "../frame.js";
import { forTab } from "../store.js";
import { setUpEntryForm } from "./entry-form.js";
import { LoadingCard } from "./loading-card.js";
import { watchForOrphans } from "./orphans.js";
import { Results } from "./results.js";
import { Run } from "./run.js";
import { savedTournament } from "./saved.js";

/** @type {Slot<Bookmark>} */
const saved = forTab("run");

export class TournamentView {
  #loadingCard = new LoadingCard();
  /** @type {Run | null} */
  #run = null;
  #results;
  #form;
  /**
   * Settles when the tournament that was asked for last has loaded, or has failed to load.
   * @type {Promise<unknown>}
   */
  #loaded = Promise.resolve();

  /**
   * @param {BoardList} first the boards, and the board and the rules that the form starts with
   * @param {Roster} roster
   * @param {(game: Game) => void} onOpen shows a game on the board
   */
  constructor(first, roster, onOpen) {
    this.#results = new Results(onOpen);
    this.#form = setUpEntryForm(first, roster, (entry) => {
      this.#reveal();
      this.#load(Run.start(entry), "Loading the bots…", "The tournament did not start.");
    });
    // If the tab itself plays the games, ask before the tab is closed or reloaded.
    addEventListener("beforeunload", (event) => {
      if (this.#run?.report.running && isInBrowser(this.#run.id)) event.preventDefault();
    });
    onChosen("open-record", "record-file", (file) => this.open(file));
    const bookmark = saved.read();
    if (!bookmark) return;
    const last = restoreRun(bookmark);
    this.#load(last, "Finding the last tournament…", "The last tournament failed to open.");
  }

  /**
   * Switches to this view, fills in the form, and starts a match as a course plays it: with no
   * random opening moves and no game clock.
   * @param {[string, string]} bots the verdict is about the first bot
   * @param {string} game
   * @param {number} games
   */
  playMatch(bots, game, games) {
    this.#form.start({ bots, game, games, plies: 0 });
  }

  /** @param {File} record */
  open(record) {
    this.#reveal();
    const { name, size, lastModified } = record;
    const place = { key: [name, size, lastModified].join(), isKept: false };
    return this.#load(Run.open(record, place), `Reading ${name}…`, `${name} failed to open.`);
  }

  /** @param {SavedTournament} item */
  async openSaved(item) {
    this.#reveal();
    // This tournament is already displayed. Keep it, as the library's copy may be out of date.
    if (item.id === this.#run?.key && !this.#run.isPartial) return this.#loadingCard.cancel();
    const name = `“${item.title}”`;
    return this.#load(Run.reopen(item), `Reading ${name}…`, `${name} failed to open.`);
  }

  /**
   * Follows each tournament on the server whose tab has closed, so that its whole record reaches
   * the library. Such a tournament is also displayed, unless this view displays another.
   */
  adoptOrphans() {
    watchForOrphans(async (item) => {
      await this.#loaded;
      if (item.id === this.#run?.key) return;
      // Nobody has asked for this tournament. If it cannot be fetched, its item says what is saved.
      const pending = Run.reopen(item).then((it) => it.saveIfFinished());
      const run = await pending.catch(() => null);
      run?.follow();
      if (run && !this.#run) this.#display(run);
    });
  }

  #reveal() {
    go("tournament");
    // Wait a frame before focusing, since this view may not be visible yet.
    if (byId("tournament-view").hidden) requestAnimationFrame(() => this.#results.focus());
    else this.#results.focus();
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
    const shown = this.#loadingCard.waitFor(settled, { waiting, failed }, (run, isWanted) => {
      if (!run) return;
      run.follow();
      const displaced = isWanted ? this.#run : run;
      if (isWanted) this.#display(run);
      // Two `Run` objects follow one tournament if it was adopted while the user was opening it.
      if (displaced?.key !== this.#run?.key) displaced?.stop();
    });
    this.#loaded = shown.catch(() => {});
    return shown;
  }

  /** @param {Run} run */
  #display(run) {
    this.#run = run;
    run.addEventListener("change", () => run === this.#run && this.#show(run));
    this.#show(run);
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
  const run = isInBrowser(bookmark.id) ? null : await Run.find(bookmark).catch(() => null);
  if (run) return run;
  const item = await savedTournament(bookmark.key);
  return item ? Run.reopen(item, bookmark.faults) : null;
}
