// The list of one pairing's games, shown a page at a time.

/** @import { Played, SideNumber, TournamentReport } from "../types.js" */
/** @import { Page } from "./game-pages.js" */
import { byId, chip, html, icon, onChoice, onPress, setEnabled, update } from "../dom.js";
import { SIDES, botLabel, colour, count } from "../format.js";
import { forfeitOf } from "../game/listed.js";
import { LatestTask } from "../latest-task.js";
import { fetchPage } from "./game-pages.js";
import { breakableName } from "./names.js";
import { retry } from "./retry.js";
import { Throttle } from "./throttle.js";

export class GameList {
  /** @type {{ id: number, report: TournamentReport, pairing: number } | undefined} */
  #shown;
  /**
   * The first game number of each page, up to and including the displayed page.
   * @type {number[]}
   */
  #starts = [];
  /** @type {Page} */
  #page = { games: [], next: null };
  #task = new LatestTask();
  #refreshThrottle = new Throttle();
  #prefix;
  #link;

  /**
   * @param {string} prefix the prefix of the ids of the list's elements
   * @param {(game: number) => string} [link] if given, each game is a link instead of a button
   */
  constructor(prefix, link) {
    this.#prefix = prefix;
    this.#link = link;
    onPress(`${prefix}earlier-games`, () => this.#turnTo(this.#starts.slice(0, -1)));
    onPress(`${prefix}later-games`, () => {
      if (this.#page.next !== null) this.#turnTo([...this.#starts, this.#page.next]);
    });
  }

  /** @param {(played: Played) => void} action */
  onChoice(action) {
    onChoice(this.#part("games"), (key) => {
      const played = this.#page.games.find(({ number }) => number === Number(key));
      if (played) action(played);
    });
  }

  /**
   * @param {number} id
   * @param {TournamentReport} report
   * @param {number} pairing the pairing's index in the schedule, or -1 for none
   */
  show(id, report, pairing) {
    const last = this.#shown;
    this.#shown = { id, report, pairing };
    if (id !== last?.id) update(this.#part("games"));
    if (id !== last?.id || pairing !== last.pairing) {
      this.#turnTo([pairing * report.header.games]);
    } else if (report.running) {
      // Throttle the refreshes, because the engine scans the whole record for each page.
      if (this.#page.next === null) this.#refreshThrottle.run(() => this.#fetch());
    } else if (last.report.running) {
      this.#fetch();
    }
  }

  /** @param {string} name */
  #part(name) {
    return byId(this.#prefix + name);
  }

  /** @param {number[]} starts */
  #turnTo(starts) {
    this.#starts = starts;
    this.#page.next = null;
    setEnabled(this.#part("earlier-games"), starts.length > 1);
    this.#fetch();
  }

  #fetch() {
    const [shown, starts] = [this.#shown, this.#starts];
    if (!shown) return undefined;
    return this.#task.run(async (signal) => {
      const page = await retry(() => fetchPage(shown, starts, signal), signal);
      signal.throwIfAborted();
      this.#page = page;
      const none = shown.pairing < 0 ? "Choose two different bots." : "No games played yet.";
      const rows = page.games.length
        ? page.games.map((it) => row(it, this.#link?.(it.number)))
        : [html("li", { class: "none" }, none)];
      update(this.#part("games"), ...rows);
      this.#part("pages").hidden = starts.length === 1 && page.next === null;
      setEnabled(this.#part("later-games"), page.next !== null);
    });
  }
}

/**
 * @param {Played} played
 * @param {string} [href]
 */
function row(played, href) {
  const { number, bots, discs, winner, illegal } = played;
  /** @param {SideNumber} side */
  const bot = (side) =>
    html(
      "span",
      { class: `bot ${colour(side).toLowerCase()} ${winner === side ? "won" : ""}` },
      chip(side),
      html("span", {}, ...breakableName(bots[side])),
    );
  const [verb, noun] = played.random ? ["got", "random move"] : ["made", "illegal move"];
  const illegalNotes = SIDES.filter((side) => illegal[side] > 0).map(
    (side) => `${bots[side]} ${verb} ${count(illegal[side], noun)}`,
  );
  const forfeit = forfeitOf(played);
  const loser = forfeit && (forfeit.isMutual ? "Each bot" : bots[forfeit.side]);
  const remark = forfeit ? `${loser} forfeits: ${forfeit.reason}` : illegalNotes.join("; ");
  const button = html(
    href ? "a" : "button",
    { class: "button", href, "data-key": number, title: "Open this game on the board" },
    html("small", { class: "number" }, String(number)),
    bot(0),
    html("span", { class: "discs" }, discs.join("–")),
    bot(1),
    icon("forward"),
    remark && html("small", { class: "reason" }, botLabel(remark)),
  );
  return html("li", {}, button);
}
