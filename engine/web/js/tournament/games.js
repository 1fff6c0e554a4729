// The games of one pairing, a page at a time.

/** @import { Played, Report, Side } from "../types.js" */
import * as api from "../api.js";
import { allow, byId, chip, html, icon, onChoice, onPress, update } from "../dom.js";
import { LatestTask } from "../latest-task.js";
import { SIDES, colour, count } from "../words.js";
import { forfeitOf } from "./played.js";

const PAGE = 50;

export class GameList {
  /** @type {{ id: number, report: Report, pairing: number } | undefined} */
  #shown;
  #page = 0;
  /** @type {Played[]} */
  #games = [];
  /** What the list was last fetched for. */
  #fetched = { page: "", played: 0, isWhole: false };
  #task = new LatestTask();
  #prefix;
  #link;

  /**
   * @param {string} prefix of its elements' ids
   * @param {(game: number) => string} [link] makes each game a link, and not a button
   */
  constructor(prefix, link) {
    this.#prefix = prefix;
    this.#link = link;
    onPress(`${prefix}earlier-games`, () => this.#turnTo(this.#page - 1));
    onPress(`${prefix}later-games`, () => this.#turnTo(this.#page + 1));
  }

  /** @param {(played: Played, header: Report["header"]) => void} action */
  onChoice(action) {
    onChoice(this.#part("games"), (key) => {
      const played = this.#games.find(({ number }) => number === Number(key));
      if (played && this.#shown) action(played, this.#shown.report.header);
    });
  }

  /**
   * @param {number} id
   * @param {Report} report
   * @param {number} pairing its place in the schedule, or -1 for none
   */
  show(id, report, pairing) {
    const isSame = id === this.#shown?.id && pairing === this.#shown.pairing;
    if (id !== this.#shown?.id) update(this.#part("games"));
    this.#shown = { id, report, pairing };
    this.#turnTo(isSame ? this.#page : 0);
  }

  /** @param {string} name */
  #part(name) {
    return byId(this.#prefix + name);
  }

  /** @param {number} index */
  #turnTo(index) {
    if (!this.#shown) return;
    this.#page = index;
    const { id, report, pairing } = this.#shown;
    const [games, skipped] = [report.header.games, index * PAGE];
    const [from, wanted] = [pairing * games + skipped, Math.min(PAGE, games - skipped)];
    const played = pairing < 0 ? 0 : (report.pairings[pairing]?.games ?? report.played);
    this.#part("pages").hidden = games <= PAGE || played === 0;
    allow(this.#part("earlier-games"), skipped > 0);
    allow(this.#part("later-games"), skipped + PAGE < games);

    const page = [id, from].join();
    const last = this.#fetched;
    if (last.page === page && (last.isWhole || last.played === played)) return;
    this.#fetched = { page, played, isWhole: false };
    this.#task.run(async (signal) => {
      this.#games = played ? (await api.games(id, from, wanted, signal)).games : [];
      this.#fetched.isWhole = this.#games.length === wanted;
      const none = pairing < 0 ? "Choose two different bots." : "None has been played.";
      const rows = this.#games.length
        ? this.#games.map((it) => row(it, this.#link?.(it.number)))
        : [html("li", { class: "none" }, none)];
      update(this.#part("games"), ...rows);
    });
  }
}

/**
 * @param {Played} played
 * @param {string} [href]
 */
function row(played, href) {
  const { number, bots, discs, winner, illegal } = played;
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
  const forfeit = forfeitOf(played);
  const remark = forfeit ? `${bots[forfeit.side]} forfeits: ${forfeit.reason}` : slips.join("; ");
  const button = html(
    href ? "a" : "button",
    { class: "button", href, "data-key": number, title: "Open this game on the board" },
    html("small", { class: "number" }, String(number)),
    bot(0),
    html("span", { class: "discs" }, discs.join("–")),
    bot(1),
    icon("forward"),
    remark && html("small", { class: "reason" }, remark),
  );
  return html("li", {}, button);
}
