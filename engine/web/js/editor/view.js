// The Editor view: edits and tests the user's bots, and shows the site's scripts read-only.

/** @import { Game } from "../game/game.js" */
/** @import { Roster } from "../roster.js" */
/** @import { Slot } from "../store.js" */
/** @import { BotListing } from "../types.js" */
/** @import { OwnBots } from "./own-bots.js" */
/** @import { StoredBot } from "./storage.js" */
import { byId, html, onPress, update } from "../dom.js";
import { LatestTask } from "../latest-task.js";
import { notify } from "../notices.js";
import { forTab } from "../store.js";
import { setUpActions } from "./actions.js";
import { CodeField } from "./code.js";
import { fetchScript } from "./fetch.js";
import { loadWithNotices } from "./load-notices.js";
import { withSuffix } from "./names.js";
import { TestReport } from "./test-report.js";

const UNSAVED = "Browser storage is full or blocked. Download the bot before closing this tab.";

/** @type {Slot<string>} */
const saved = forTab("editor");

export class EditorView {
  /** The name of the open bot or script, or an empty string if none is open. */
  chosen = "";
  #isOwn = false;
  /** @type {Set<string>} The bots whose latest code has not yet been sent to the engine. */
  #notLoaded = new Set();
  #select = byId("players", HTMLSelectElement);
  #code = new CodeField((text) => this.#edit(text));
  #reading = new LatestTask();
  #isVisible = false;
  #report;
  #ownBots;
  #roster;

  /**
   * @param {OwnBots} ownBots
   * @param {Roster} roster
   * @param {string} game the site's default board
   * @param {{ onOpen: (game: Game, at?: number) => void,
   *   onChallenge: (bot: BotListing) => void }} callbacks
   */
  constructor(ownBots, roster, game, { onOpen, onChallenge }) {
    this.#ownBots = ownBots;
    this.#roster = roster;
    this.#report = new TestReport((line) => this.#code.selectLine(line), onOpen);
    setUpActions(this, ownBots, game);
    this.#select.addEventListener("change", () => this.choose(this.#select.value));
    onPress("run-test", () => this.#test());
    onPress("challenge", async () => {
      const name = this.chosen;
      const isReady = !this.#isOwn || (await this.#load(name));
      const bot = roster.find(name);
      if (isReady && bot && this.#isVisible) onChallenge(bot);
    });
    addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      if (!this.#isVisible || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      byId("run-test").click();
    });
    ownBots.stored.addEventListener("change", () => this.#render());
  }

  /**
   * Records whether the editor is visible. When the user leaves the editor, edited bots are
   * loaded so that the other views use the latest code.
   * @param {boolean} isVisible
   */
  setVisible(isVisible) {
    this.#isVisible = isVisible;
    if (isVisible) this.#render();
    else for (const name of this.#notLoaded) this.#load(name);
  }

  /** @param {string} name */
  choose(name) {
    const bot = this.#ownBots.stored.get(name);
    this.chosen = name;
    this.#isOwn = bot !== undefined;
    if (bot && bot.text !== bot.loaded) this.#notLoaded.add(name);
    saved.write(name);
    this.#report.clear();
    this.#code.open(bot?.text ?? "", this.#isOwn);
    this.#reading.run(async (signal) => {
      if (bot || !name) return;
      const text = await (await fetchScript(name, signal)).text();
      if (!signal.aborted) this.#code.refresh(text);
    });
    this.#render();
  }

  /**
   * @param {string} name
   * @param {StoredBot} bot
   */
  create(name, bot) {
    this.#ownBots.stored.put(name, bot);
    this.choose(name);
  }

  /**
   * Stores a file as a bot, loads the bot, and opens the code in the editor.
   * @param {File} file
   */
  async addFile(file) {
    // A team may drop a new version of its site's own script. That file needs a different name.
    const isSites = this.#roster.find(file.name)?.origin === "site";
    const name = isSites ? withSuffix(file.name, "yours") : file.name;
    const { stored } = this.#ownBots;
    await loadWithNotices(name, this.#roster, async () => {
      const { fault, setAside } = await this.#ownBots.add(new File([file], name));
      if (setAside) {
        const text = `The new file replaced ${name}. Your edited version was saved as ${setAside}.`;
        notify(setAside, text, { bad: true });
      }
      if (!stored.isSaved(name)) notify("storage", `${name}: ${UNSAVED}`, { bad: true });
      this.choose(name);
      this.#notLoaded.delete(name);
      if (fault !== null) this.#report.showFault(name, fault);
      return fault;
    });
  }

  /** @param {string} text */
  #edit(text) {
    this.#notLoaded.add(this.chosen);
    this.#ownBots.stored.update(this.chosen, { text, isEdited: true });
    this.#report.markOutdated();
  }

  #test() {
    const name = this.chosen;
    this.#notLoaded.delete(name);
    this.#report.run(name, this.#isOwn ? this.#ownBots.load(name) : Promise.resolve(null));
    // On a phone the test report is below the code, so scroll the report into view.
    byId("test-card").scrollIntoView({ block: "nearest" });
  }

  /**
   * Loads a bot's current code if necessary, and returns whether the code loaded.
   * @param {string} name
   */
  async #load(name) {
    this.#notLoaded.delete(name);
    const bot = this.#ownBots.stored.get(name);
    if (!bot) return false;
    const isInEngine = this.#roster.find(name)?.origin === "dropped";
    if (isInEngine && bot.text === bot.loaded) return true;
    const outcome = await loadWithNotices(name, this.#roster, async () => {
      const fault = await this.#ownBots.load(name);
      if (fault !== null && name === this.chosen) this.#report.showFault(name, fault);
      return fault;
    });
    if (outcome === "untried") this.#notLoaded.add(name);
    return outcome === "loaded";
  }

  #render() {
    if (!this.#isVisible) return;
    const { stored } = this.#ownBots;
    const own = stored.names;
    const scripts = this.#roster.scripts.map(({ name }) => name).filter((it) => !stored.get(it));
    const names = [...own, ...scripts];
    const wanted = [this.chosen, saved.read() ?? ""].find((it) => names.includes(it));
    const name = wanted ?? names.at(0) ?? "";
    const bot = stored.get(name);
    if (name !== this.chosen || this.#isOwn !== (bot !== undefined)) {
      this.choose(name);
      return;
    }

    update(this.#select, group("Your bots", own), group("From this site", scripts));
    this.#select.value = name;
    byId("no-bots").hidden = own.length > 0;
    for (const id of ["source-card", "test-card"]) byId(id).hidden = !name;
    for (const id of ["rename-bot", "delete-bot", "source-keys"]) byId(id).hidden = !bot;
    byId("copy-script").hidden = bot !== undefined;
    if (bot) this.#code.refresh(bot.text);

    const isSaved = stored.isSaved(name);
    const state = isSaved ? "Saved in this browser." : `Not saved. ${UNSAVED}`;
    update(byId("source-state"), bot ? state : "Read-only. Press “Copy to edit” to change it.");
    byId("source-state").classList.toggle("fault", !isSaved);
  }
}

/**
 * @param {string} label
 * @param {string[]} names
 */
function group(label, names) {
  const options = names.map((name) => html("option", { value: name }, name));
  return names.length > 0 && html("optgroup", { label }, ...options);
}
