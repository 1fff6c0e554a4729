// The Results view: the tournament record that the site's owner has published.

/** @import { GameToOpen } from "../game/linked-game.js" */
/** @import { Standing, TournamentReport } from "../types.js" */
import * as api from "../api.js";
import { byId, html, onPress, set, update } from "../dom.js";
import { save } from "../files.js";
import { botLabel, message, sentence } from "../format.js";
import { openNumbered } from "../game/listed.js";
import { LatestTask } from "../latest-task.js";
import { notify } from "../notices.js";
import { GameList } from "../tournament/games.js";
import { fileNameOf, titleOf } from "../tournament/names.js";
import { arePaired, pairingOf } from "../tournament/pairing.js";
import { summary } from "../tournament/summary.js";
import { opponentsTable, totals } from "./bot.js";
import { setUpCrossTable } from "./cross-table.js";
import { botLink, gameLink } from "./links.js";

/** @typedef {{ id: number, report: TournamentReport }} Published */

export class PublishedView {
  /** @type {Promise<Published> | null} */
  #record = null;
  #task = new LatestTask((error) => {
    update(byId("published-title"), "No results");
    update(byId("published-body"), html("pre", { class: "fault" }, sentence(message(error))));
  });
  #games = new GameList("published-", gameLink);

  constructor() {
    onPress("published-download", async () => {
      const { id, report } = await this.#open();
      save(await api.record(id), fileNameOf(report));
    });
  }

  /**
   * Shows a bot's page if the query names a bot, and otherwise shows the standings.
   * @param {URLSearchParams} query
   */
  show(query) {
    this.#task.run(async (signal) => {
      const record = await this.#open();
      signal.throwIfAborted();
      const [bot, against] = ["bot", "against"].map((key) => find(record.report, query.get(key)));
      if (bot) this.#showBot(record, bot, against);
      else this.#showAll(record);
    });
  }

  /**
   * @param {string} number the game's number, as unvalidated text from the URL
   * @param {AbortSignal} signal
   * @returns {Promise<GameToOpen>}
   */
  async game(number, signal) {
    if (!/^\d{1,15}$/.test(number)) throw new Error(`the record has no game ${number}`);
    const { id } = await this.#open();
    return { game: await openNumbered(id, Number(number), signal) };
  }

  /** Loads the published record on first use and caches it. A failed load is not cached. */
  #open() {
    return (this.#record ??= read().catch((error) => {
      this.#record = null;
      throw error;
    }));
  }

  /** @param {Published} record */
  #showAll({ id, report }) {
    const isMatch = report.standings.length === 2;
    const body = summary(report, { id: "published-standings", link: botLink });
    showHeading(titleOf(report), report.extent);
    update(byId("published-body"), ...body);
    showParts({ download: true, "cross-card": !isMatch, "games-card": isMatch });
    update(byId("published-games-title"), "Games");
    if (isMatch) this.#games.show(id, report, 0);
  }

  /**
   * @param {Published} record
   * @param {Standing} bot
   * @param {Standing | undefined} against
   */
  #showBot({ id, report }, bot, against) {
    const { standings } = report;
    const paired = standings.filter(({ name }) => arePaired(report, bot.name, name));
    const { name } = paired.find((it) => it === against) ?? paired[0];
    showHeading(botLabel(bot.name), `Place ${standings.indexOf(bot) + 1} of ${standings.length}`);
    const opponents = opponentsTable(report, bot.name, name);
    update(byId("published-body"), ...totals(report, bot), opponents);
    showParts({ back: true, "games-card": true });
    const opponent = html("a", { href: botLink(name) }, botLabel(name));
    update(byId("published-games-title"), "Games against ", opponent);
    this.#games.show(id, report, pairingOf(report, bot.name, name));
    if (!against) return;
    byId("opponents").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    byId("published-games-card").scrollIntoView({ block: "nearest" });
  }
}

/** @returns {Promise<Published>} */
async function read() {
  // The download continues if the visitor leaves the view, since the visitor is likely to return.
  const { signal } = new AbortController();
  const { id } = await api.openPublished(signal);
  const report = await api.report(id, signal, false);
  setUpCrossTable(report);
  return { id, report };
}

/**
 * Finds the standing of the bot that a link names, and shows a notice if there is no such bot.
 * @param {TournamentReport} report
 * @param {string | null} name
 */
function find({ standings }, name) {
  const standing = standings.find((it) => it.name === name);
  if (name !== null && !standing) notify("link", `The record has no bot “${name}”.`, { bad: true });
  return standing;
}

/**
 * @param {string} title
 * @param {string} text
 */
function showHeading(title, text) {
  update(byId("published-title"), title);
  update(byId("published-extent"), text);
}

/** @param {Record<string, boolean>} shown */
function showParts(shown) {
  for (const part of ["back", "download", "cross-card", "games-card"]) {
    byId(`published-${part}`).hidden = !shown[part];
  }
  set(byId("published-view"), { "data-page": shown.back ? "bot" : "all" });
}
