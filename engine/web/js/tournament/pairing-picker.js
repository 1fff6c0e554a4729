// The two drop-down lists that choose which pairing's games are listed.

/** @import { TournamentReport } from "../types.js" */
import { byId, html, update } from "../dom.js";
import { SIDES, botLabel } from "../format.js";
import { groupsOf, pairingOf } from "./pairing.js";

export class PairingPicker {
  /** The chosen pairing's index in the schedule, or -1 for none. */
  chosen = 0;
  /** @type {{ id: number, report: TournamentReport } | undefined} */
  #tournament;
  #selects = SIDES.map((index) => byId(`pairing-${index}`, HTMLSelectElement));
  #onChoice;

  /** @param {() => void} onChoice */
  constructor(onChoice) {
    this.#onChoice = onChoice;
    for (const select of this.#selects) {
      select.addEventListener("change", () => {
        const [one, another] = this.#selects.map(({ value }) => value);
        if (this.#tournament) this.choose(pairingOf(this.#tournament.report, one, another));
      });
    }
  }

  /**
   * @param {number} id
   * @param {TournamentReport} report
   */
  show(id, report) {
    const isNew = id !== this.#tournament?.id;
    this.#tournament = { id, report };
    if (!isNew) return;
    const { bots, gauntlet } = report.header;
    const groups = groupsOf(report);
    const firstPairing = [bots[0], bots[gauntlet ?? 1]];
    this.#selects.forEach((select, index) => {
      const names = groups[index];
      update(select, ...names.map((name) => html("option", { value: name }, botLabel(name))));
      select.value = firstPairing[index].name;
    });
    byId("pairing").hidden = bots.length === 2;
    this.chosen = 0;
  }

  /** @param {number} pairing */
  choose(pairing) {
    this.chosen = pairing;
    const bots = this.#tournament?.report.pairings[pairing]?.bots;
    const isNamed = bots?.every((name) => this.#selects.some(({ value }) => value === name));
    if (bots && !isNamed) this.#selects.forEach((select, index) => (select.value = bots[index]));
    this.#onChoice();
  }
}
