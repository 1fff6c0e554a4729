// Running a tournament, and showing its results as they come.

/** @import { Details } from "../game/session.js" */
/** @import { Roster } from "../roster.js" */
/** @import { Slot } from "../store.js" */
/** @import { Board, Line, Report } from "../types.js" */
import * as api from "../api.js";
import { byId, html, onChoice, onPress, set, update } from "../dom.js";
import { LatestTask } from "../latest-task.js";
import { onChosen } from "../files.js";
import { forTab } from "../store.js";
import { boardName, count, message, number, sentence } from "../words.js";
import { MOST_CROSSED, crossTable } from "./cross.js";
import { duel, verdict } from "./duel.js";
import { setUpEntry } from "./entry.js";
import { GameList } from "./games.js";
import { ratingsPlot } from "./ratings.js";
import { standingsTable } from "./standings.js";

const INVITATION =
  "Two bots play a match, half of the games with each colour. More play a round robin, with " +
  "ratings and a cross table. To enter a bot of your own, drop its .py or .js file on this page.";

/** @type {Slot<number | null>} */
const savedId = forTab("tournament");

export class TournamentView {
  #task = new LatestTask();
  /** @type {{ id: number, report: Report } | null} */
  #shown = null;
  #games;

  /**
   * @param {Board[]} boards
   * @param {string} game
   * @param {Roster} roster
   * @param {(line: Line, details: Details) => void} onOpen shows a game on the board
   */
  constructor(boards, game, roster, onOpen) {
    this.#games = new GameList(onOpen, () => this.#showCross());
    setUpEntry(boards, game, roster, (entry) =>
      this.#begin("Loading the bots…", (signal) => api.startTournament(entry, signal)),
    );
    onChosen("open-record", "record-file", (file) => this.open(file));
    onChoice(byId("cross"), (key) => {
      this.#games.choose(Number(key));
      this.#showCross();
      byId("games-title").scrollIntoView({ block: "nearest" });
    });
    onPress("stop", () => {
      byId("results-title").focus();
      if (this.#shown) return api.stopTournament(this.#shown.id);
      this.#task.cancel();
      return this.#showNothing("Stopped", INVITATION);
    });

    this.#showNothing("No games yet", INVITATION);
    const id = savedId.read();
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
        // The server paces this loop, and stops the games if it ends early.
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
    const { header, running, played, missing, standings, pairings } = report;
    const match = standings.length === 2 ? pairings[0] : null;
    const title = match ? match.bots.join(" against ") : `Round robin of ${standings.length} bots`;
    update(byId("results-title"), title);
    update(byId("results-extent"), extent(report));
    update(byId("results-status"), running ? "Playing." : `${title}. ${extent(report)}`);
    set(byId("progress"), { hidden: !running, max: played + missing, value: played });
    set(byId("download"), {
      hidden: running,
      href: api.recordAddress(id),
      download: `reversi-${header.game}-seed-${header.seed}.jsonl`,
    });
    byId("stop").hidden = !running;

    const faults = Object.entries(report.withdrawn)
      .map(([name, reason]) => `${name} is withdrawn, and forfeits every game: ${reason}`)
      .concat(report.failure ?? []);
    update(
      byId("results-body"),
      ...faults.map((fault) => html("p", { class: "fault" }, fault)),
      ...(match ? duel(match) : []),
      standingsTable(standings),
      ...(match ? [!running && verdict(match)] : ratingsPlot(standings)),
    );
    byId("games-card").hidden = false;
    this.#games.show(id, report);
    this.#showCross();
  }

  #showCross() {
    const report = this.#shown?.report;
    const bots = report?.standings.length ?? 0;
    const isUseful = bots > 2 && bots <= MOST_CROSSED;
    byId("cross-card").hidden = !isUseful;
    if (report && isUseful) update(byId("cross"), crossTable(report, this.#games.pairing));
  }
}

/** @param {Report} report */
function extent({ header, running, played, missing }) {
  const games = count(played + missing, "game");
  const share = missing ? `${running ? "" : "Stopped after "}${number(played)} of ${games}` : games;
  const isEven = header.bots.length === 2 && !missing && played % 2 === 0;
  const parts = [
    `${share} on ${boardName(header.game)}`,
    isEven && `${number(played / 2)} with each colour`,
    header.openings && `openings ${header.openings}`,
    `seed ${header.seed}`,
  ];
  return parts.filter(Boolean).join(", ");
}
