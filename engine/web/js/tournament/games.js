// The games of one pairing, a page at a time.

/** @import { Details } from "../game/session.js" */
/** @import { Line, Played, Report, Side } from "../types.js" */
import * as api from "../api.js";
import { allow, byId, chip, html, icon, onChoice, onPress, update } from "../dom.js";
import { LatestTask } from "../latest-task.js";
import { SIDES, colour, count, other } from "../words.js";
import { pairingOf } from "./cross.js";

const PAGE = 50;

export class GameList {
  /** The pairing on show, by its place in the schedule. */
  pairing = 0;
  #page = 0;
  /** @type {{ id: number, report: Report } | undefined} */
  #tournament;
  /** @type {Played[]} */
  #games = [];
  /** What the list was last fetched for. */
  #fetched = { page: "", played: 0, isWhole: false };
  #task = new LatestTask();
  #selects = SIDES.map((index) => byId(`pairing-${index}`, HTMLSelectElement));

  /**
   * @param {(line: Line, details: Details) => void} onOpen
   * @param {() => void} onTurn called when another pairing is chosen
   */
  constructor(onOpen, onTurn) {
    onChoice(byId("games"), async (key) => {
      const played = this.#games.find(({ number }) => number === Number(key));
      if (!played || !this.#tournament) return;
      const { game, illegal } = this.#tournament.report.header;
      const { start, moves, bots: names, reason } = played;
      const forfeit = reason === null ? null : { side: loser(played), reason };
      onOpen(await api.trace({ game, illegal, start, moves }), { names, forfeit });
    });
    for (const select of this.#selects) {
      select.addEventListener("change", () => {
        const [one, another] = this.#selects.map(({ value }) => value);
        if (this.#tournament) this.choose(pairingOf(this.#tournament.report, one, another));
        onTurn();
      });
    }
    onPress("earlier-games", () => this.choose(this.pairing, this.#page - 1));
    onPress("later-games", () => this.choose(this.pairing, this.#page + 1));
  }

  /**
   * @param {number} id
   * @param {Report} report
   */
  show(id, report) {
    const isNew = id !== this.#tournament?.id;
    this.#tournament = { id, report };
    if (!isNew) return this.#refresh();
    const names = report.header.bots.map(({ name }) => name);
    this.#selects.forEach((select, index) => {
      update(select, ...names.map((name) => html("option", { value: name }, name)));
      select.value = names[index];
    });
    byId("pairing").hidden = names.length === 2;
    update(byId("games"));
    this.choose(0);
  }

  /**
   * @param {number} pairing -1 for none
   * @param {number} [page]
   */
  choose(pairing, page = 0) {
    this.pairing = pairing;
    this.#page = page;
    const bots = this.#tournament?.report.pairings[pairing]?.bots;
    const isNamed = bots?.every((name) => this.#selects.some(({ value }) => value === name));
    if (bots && !isNamed) this.#selects.forEach((select, index) => (select.value = bots[index]));
    this.#refresh();
  }

  #refresh() {
    if (!this.#tournament) return;
    const { id, report } = this.#tournament;
    const [games, skipped] = [report.header.games, this.#page * PAGE];
    const [from, wanted] = [this.pairing * games + skipped, Math.min(PAGE, games - skipped)];
    const played = this.pairing < 0 ? 0 : (report.pairings[this.pairing]?.games ?? report.played);
    byId("pages").hidden = games <= PAGE || played === 0;
    allow(byId("earlier-games"), skipped > 0);
    allow(byId("later-games"), skipped + PAGE < games);

    const page = [id, from].join();
    const last = this.#fetched;
    if (last.page === page && (last.isWhole || last.played === played)) return;
    this.#fetched = { page, played, isWhole: false };
    this.#task.run(async (signal) => {
      this.#games = played ? (await api.games(id, from, wanted, signal)).games : [];
      this.#fetched.isWhole = this.#games.length === wanted;
      const none = this.pairing < 0 ? "Choose two different bots." : "None has been played.";
      const rows = this.#games.length
        ? this.#games.map(row)
        : [html("li", { class: "none" }, none)];
      update(byId("games"), ...rows);
    });
  }
}

/** @type {(played: Played) => Side} */
const loser = ({ winner }) => (winner === null ? 0 : other(winner));

/** @param {Played} played */
function row(played) {
  const { number, bots, discs, winner, reason, illegal } = played;
  /** @param {Side} side */
  const bot = (side) =>
    html(
      "span",
      { class: `bot ${colour(side).toLowerCase()} ${winner === side ? "won" : ""}` },
      chip(side),
      html("span", {}, bots[side]),
    );
  const slips = SIDES.filter((side) => illegal[side] > 0).map(
    (side) => `${bots[side]} made ${count(illegal[side], "illegal move")}`,
  );
  const remark = reason === null ? slips.join("; ") : `${bots[loser(played)]} forfeits: ${reason}`;
  const button = html(
    "button",
    { "data-key": number, title: "Open this game on the board" },
    html("small", { class: "number" }, String(number)),
    bot(0),
    html("span", { class: "discs" }, discs.join("–")),
    bot(1),
    icon("forward"),
    remark && html("small", { class: "reason" }, remark),
  );
  return html("li", {}, button);
}
