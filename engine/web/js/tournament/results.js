// The cards that show a tournament's results, updated while the games are played.

/** @import { Game } from "../game/game.js" */
/** @import { Run } from "./run.js" */
import { byId, onChoice, onPress, set, update } from "../dom.js";
import { save } from "../files.js";
import { count, sentence } from "../format.js";
import { openListed, openNumbered } from "../game/listed.js";
import { LatestTask } from "../latest-task.js";
import { MAX_CROSS_TABLE_BOTS, crossTable } from "./cross-table.js";
import { showFaults } from "./faults.js";
import { GameList } from "./games.js";
import { fileNameOf, titleOf } from "./names.js";
import { PairingPicker } from "./pairing-picker.js";
import { summary } from "./summary.js";
import { Throttle } from "./throttle.js";

/** @param {number} games */
const partialNote = (games) =>
  `This record was saved while the tournament was running, and has ${count(games, "game")}. ` +
  "Any games that were played after that are missing.";

export class Results {
  /** @type {Run | null} */
  #run = null;
  #pairings = new PairingPicker(() => this.#showPairing());
  #games = new GameList("");
  #drawThrottle = new Throttle();

  /** @param {(game: Game) => void} onOpen shows a game on the board */
  constructor(onOpen) {
    const opening = new LatestTask();
    this.#games.onChoice((played) =>
      opening.run(async (signal) => onOpen(await openListed(played, signal))),
    );
    onChoice(byId("faults"), (key) =>
      opening.run(async (signal) => {
        if (this.#run) onOpen(await openNumbered(this.#run.id, Number(key), signal));
      }),
    );
    onChoice(byId("cross"), (key) => {
      this.#pairings.choose(Number(key));
      byId("games-title").scrollIntoView({ block: "nearest" });
    });
    byId("download").addEventListener("click", async (event) => {
      event.preventDefault();
      const run = this.#run;
      if (run) save(await run.record(), fileNameOf(run.report));
    });
    onPress("stop", () => {
      this.focus();
      this.#run?.stop();
    });
  }

  /** Focuses the results' heading, which on a phone scrolls down from the form to the results. */
  focus() {
    byId("results-title").focus();
  }

  /** @param {Run} run */
  show(run) {
    const isNew = run !== this.#run;
    this.#run = run;
    this.#showHeading(run);
    if (isNew || !run.report.running) this.#showTables(run);
    else this.#drawThrottle.run(() => this.#showTables(run));
  }

  /** @param {Run} run */
  #showHeading({ report, isStopped, isPartial, lastError }) {
    const { running, played, missing } = report;
    const title = titleOf(report);
    const isCutShort = isStopped && !running && missing > 0;
    const extent = isCutShort ? `Stopped after ${report.extent}` : report.extent;
    update(byId("results-title"), title);
    update(byId("results-extent"), extent);
    update(byId("results-status"), running ? "Playing." : `${title}. ${extent}`);
    set(byId("progress"), { hidden: !running, max: played + missing, value: played });
    byId("download").hidden = running;
    byId("stop").hidden = !running;
    const retrying = lastError && `${sentence(lastError)} Trying again…`;
    const trouble = retrying || (isPartial && partialNote(played));
    byId("trouble").hidden = !trouble;
    update(byId("trouble"), trouble);
  }

  /** @param {Run} run */
  #showTables({ id, report }) {
    update(byId("results-body"), ...summary(report, { id: "standings" }));
    showFaults(report.faults);
    byId("games-card").hidden = false;
    this.#pairings.show(id, report);
    this.#showPairing();
  }

  /** Lists the chosen pairing's games, and highlights the pairing in the cross table. */
  #showPairing() {
    if (!this.#run) return;
    const { id, report } = this.#run;
    const { chosen } = this.#pairings;
    this.#games.show(id, report, chosen);
    const bots = report.standings.length;
    const isUseful = bots > 2 && bots <= MAX_CROSS_TABLE_BOTS;
    byId("cross-card").hidden = !isUseful;
    if (isUseful) update(byId("cross"), crossTable(report, { chosen }));
  }
}
