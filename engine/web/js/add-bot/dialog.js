// The dialog "Add a bot". It takes a file or an address, lists the bots that play from their
// addresses, and starts the hex course's match against any of them.

/** @import { TournamentView } from "../tournament/view.js" */
/** @import { Bots } from "./from-address.js" */
import * as addresses from "../addresses.js";
import { byId, html, onChoice, onPress, update } from "../dom.js";
import { fileAddress } from "../editor/fetch.js";
import { message, sentence } from "../format.js";
import { LatestTask } from "../latest-task.js";
import { notify } from "../notices.js";
import { addFromAddress } from "./from-address.js";

const COURSE = { game: "hex", games: 10 };
/** The stock bot that plays the match if there is no script for the course's board. */
const STAND_IN = "mystery";

export class AddBotDialog {
  #dialog = byId("adding", HTMLDialogElement);
  #address = byId("adding-address", HTMLInputElement);
  #ours = byId("adding-ours", HTMLSelectElement);
  #list = byId("adding-list");
  #task = new LatestTask();
  /** @type {string | undefined} The bot that should play our side, if the user has shown which. */
  #preferred;
  #bots;
  #tournamentView;

  /**
   * @param {Bots} bots
   * @param {TournamentView} tournamentView
   */
  constructor(bots, tournamentView) {
    this.#bots = bots;
    this.#tournamentView = tournamentView;
    bots.roster.addEventListener("change", () => this.#showBots());
    this.#ours.addEventListener("change", () => (this.#preferred = this.#ours.value));
    this.#dialog.addEventListener("close", () => this.#task.cancel());
    onPress("adding-choose", () => {
      this.#dialog.close();
      byId("bot-files").click();
    });
    byId("adding-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#task.run((signal) => this.#add(event.submitter?.id === "adding-play", signal));
    });
    onChoice(this.#list, (key) => {
      const [action, address] = key.split(" ");
      if (action === "play") this.#playMatch(this.#ours.value, address);
      else this.#remove(address);
    });
  }

  /** @param {string} [preferred] the bot that should play our side of a match */
  async open(preferred = this.#preferred) {
    this.#preferred = preferred;
    // The Editor holds back its changes, and a match must be played with the current code.
    await this.#bots.ownBots.sync();
    this.#showBots();
    showStatus("");
    this.#dialog.showModal();
    this.#address.focus();
  }

  /**
   * @param {boolean} shouldPlay
   * @param {AbortSignal} signal
   */
  async #add(shouldPlay, signal) {
    const ours = this.#ours.value;
    let address, added;
    showStatus("One moment…");
    try {
      address = fileAddress(this.#address.value.trim());
      added = await addFromAddress(address, this.#bots, signal);
    } catch (error) {
      if (!signal.aborted) showFault(error, address);
      return;
    }
    // The other team's file may have become one of the user's bots, but it must not take our side.
    if (ours !== STAND_IN) this.#preferred = ours;
    if (signal.aborted) return;
    this.#address.value = "";
    this.#dialog.close();
    if (shouldPlay && added) this.#playMatch(ours, added);
  }

  /**
   * @param {string} ours
   * @param {string} theirs
   */
  #playMatch(ours, theirs) {
    this.#dialog.close();
    if (this.#bots.roster.find(theirs)?.games.includes(COURSE.game)) {
      this.#tournamentView.playMatch([ours, theirs], COURSE.game, COURSE.games);
    } else {
      notify("match", `${theirs} does not play Hex. Choose its opponent in the Tournament view.`);
    }
  }

  /** @param {string} address */
  #remove(address) {
    addresses.remove(address);
    showStatus(`${address} was removed.`);
    this.#address.focus();
    this.#bots.roster.refresh();
  }

  #showBots() {
    const { scripts, ownBots } = this.#bots.roster;
    const names = [...scripts, ...ownBots]
      .filter(({ origin, games }) => origin !== "address" && games.includes(COURSE.game))
      .map(({ name }) => name);
    if (names.length === 0) names.push(STAND_IN);
    update(this.#ours, ...names.map((name) => html("option", { value: name }, name)));
    this.#ours.value = names.find((name) => name === this.#preferred) ?? names[0];

    const rows = addresses.list().map(row);
    update(this.#list, ...rows);
    byId("adding-added").hidden = rows.length === 0;
  }
}

/**
 * @param {string} href
 * @param {string} text
 */
const link = (href, text) => html("a", { href, target: "_blank", rel: "noreferrer" }, text);

/** @param {string} address */
function row(address) {
  const play = { "data-key": `play ${address}`, "aria-label": `Play 10 games against ${address}` };
  const remove = { "data-key": `remove ${address}`, "aria-label": `Remove ${address}` };
  return html(
    "li",
    {},
    link(address, address),
    html("button", play, "Play 10 games"),
    html("button", { ...remove, class: "quiet" }, "Remove"),
  );
}

/** @param {string} text */
function showStatus(text) {
  update(byId("adding-status"), text);
  byId("adding-status").classList.remove("fault");
}

/**
 * @param {unknown} error
 * @param {URL} [address]
 */
function showFault(error, address) {
  const file = address && link(address.href, `Open ${address.href}`);
  update(byId("adding-status"), sentence(message(error)), file);
  byId("adding-status").classList.add("fault");
}
