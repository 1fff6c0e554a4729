// The list of available bots, fetched from the engine and grouped for the page's menus.

/** @import { BotListing } from "./types.js" */
import * as addresses from "./addresses.js";
import * as api from "./api.js";
import { canPlay } from "./goal.js";

const HEADINGS = {
  dropped: "Your files",
  address: "From other sites",
  site: "From this site",
  level: "Levels",
  stock: "Stock bots",
  manifest: "From the manifest file",
};

/** The available bots. Fires a `change` event each time that the list is refreshed. */
export class Roster extends EventTarget {
  /** @type {BotListing[]} */
  #bots = [];

  async refresh() {
    this.#bots = [...(await api.bots()).bots, ...addresses.listings()];
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string | null} name */
  find(name) {
    return this.#bots.find((bot) => bot.name === name);
  }

  /** The scripts that the site's owner has published. */
  get scripts() {
    return this.#bots.filter(({ origin }) => origin === "site");
  }

  /** The files and addresses that the user has added, whichever boards they play. */
  get ownBots() {
    return this.#bots.filter(({ origin }) => origin === "dropped" || origin === "address");
  }

  /**
   * The bots that can play a board and a goal, grouped by origin, with a heading for each group.
   * @param {{ game: string, goal?: string }} setting
   */
  groups(setting) {
    const eligible = this.#bots.filter((bot) => canPlay(bot, setting));
    return Object.entries(HEADINGS)
      .map(([origin, heading]) => ({
        heading,
        bots: eligible.filter((it) => it.origin === origin),
      }))
      .filter(({ bots }) => bots.length > 0);
  }
}
