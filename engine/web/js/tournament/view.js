// Running a tournament, and showing its results as they come.

/** @import { Opened } from "../game/session.js" */
/** @import { Roster } from "../roster.js" */
/** @import { Slot } from "../store.js" */
/** @import { Board, Report, Site } from "../types.js" */
import * as api from "../api.js";
import { byId, html, onChoice, onPress, set, update } from "../dom.js";
import { LatestTask } from "../latest-task.js";
import { onChosen } from "../files.js";
import { forTab } from "../store.js";
import { message, sentence } from "../words.js";
import { MOST_CROSSED, crossTable } from "./cross.js";
import { setUpEntry } from "./entry.js";
import { GameList } from "./games.js";
import { PairingPicker } from "./pairing-picker.js";
import { openPlayed } from "./played.js";
import { extent, saveRecord, summary, titleOf } from "./summary.js";

const INVITATION =
  "Two bots play a match, half of the games with each colour. More play a round robin, with " +
  "ratings and a cross table. To enter a bot of your own, drop its .py or .js file on this page.";

/** @type {Slot<number | null>} */
const savedId = forTab("tournament");

export class TournamentView {
  #task = new LatestTask();
  /** @type {{ id: number, report: Report } | null} */
  #shown = null;
  #pairings = new PairingPicker(() => this.#showPairing());
  #games = new GameList("");

  /**
   * @param {Site} site
   * @param {Board[]} boards
   * @param {string} game
   * @param {Roster} roster
   * @param {(game: Opened) => void} onOpen shows a game on the board
   */
  constructor(site, boards, game, roster, onOpen) {
    this.#games.onChoice(async (played, header) => onOpen(await openPlayed(played, header)));
    setUpEntry(boards, game, roster, (entry) =>
      this.#begin("Loading the bots…", (signal) => api.startTournament(entry, signal)),
    );
    onChosen("open-record", "record-file", (file) => this.open(file));
    onChoice(byId("cross"), (key) => {
      this.#pairings.choose(Number(key));
      byId("games-title").scrollIntoView({ block: "nearest" });
    });
    byId("download").addEventListener("click", (event) => {
      event.preventDefault();
      if (this.#shown) saveRecord(this.#shown.id, this.#shown.report);
    });
    onPress("stop", () => {
      byId("results-title").focus();
      if (this.#shown) return api.stopTournament(this.#shown.id);
      this.#task.cancel();
      return this.#showNothing("Stopped", INVITATION);
    });

    this.#showNothing("No games yet", INVITATION);
    const id = site.isStatic ? null : savedId.read();
    if (id !== null) this.#follow(async () => ({ id }));
  }

  /** @param {File} record */
  open(record) {
    return this.#begin(`Reading ${record.name}…`, (signal) => api.openRecord(record, signal));
  }

  /**
   * @param {string} title
   * @param {(signal: AbortSignal) => Promise<{ id: number }>} create
   */
  #begin(title, create) {
    if (this.#shown?.report.running) api.stopTournament(this.#shown.id);
    this.#showNothing(title, "");
    byId("stop").hidden = false;
    // On a phone the results lie below the form.
    byId("results-title").focus();
    return this.#follow(create);
  }

  /** @param {(signal: AbortSignal) => Promise<{ id: number }>} create */
  async #follow(create) {
    try {
      await this.#task.run(async (signal) => {
        const { id } = await create(signal);
        savedId.write(id);
        // The engine paces this loop, and stops the games if it ends early.
        do {
          this.#show(id, await api.report(id, signal));
        } while (this.#shown?.report.running);
      });
    } catch (error) {
      savedId.write(null);
      this.#showNothing("No results", "");
      update(byId("results-body"), html("pre", { class: "fault" }, sentence(message(error))));
      update(byId("results-status"), message(error));
    }
  }

  /**
   * @param {string} title
   * @param {string} text
   */
  #showNothing(title, text) {
    this.#shown = null;
    update(byId("results-title"), title);
    update(byId("results-extent"), text);
    update(byId("results-body"));
    update(byId("results-status"));
    for (const id of ["stop", "download", "progress", "cross-card", "games-card"]) {
      byId(id).hidden = true;
    }
  }

  /**
   * @param {number} id
   * @param {Report} report
   */
  #show(id, report) {
    this.#shown = { id, report };
    const { running, played, missing } = report;
    const title = titleOf(report);
    update(byId("results-title"), title);
    update(byId("results-extent"), extent(report));
    update(byId("results-status"), running ? "Playing." : `${title}. ${extent(report)}`);
    set(byId("progress"), { hidden: !running, max: played + missing, value: played });
    byId("download").hidden = running;
    byId("stop").hidden = !running;
    update(byId("results-body"), ...summary(report, { id: "standings" }));
    byId("games-card").hidden = false;
    this.#pairings.show(id, report);
    this.#showPairing();
  }

  /** Shows the chosen pairing's games, and marks it in the cross table. */
  #showPairing() {
    if (!this.#shown) return;
    const { id, report } = this.#shown;
    const { chosen } = this.#pairings;
    this.#games.show(id, report, chosen);
    const bots = report.standings.length;
    const isUseful = bots > 2 && bots <= MOST_CROSSED;
    byId("cross-card").hidden = !isUseful;
    if (isUseful) update(byId("cross"), crossTable(report, { chosen }));
  }
}
