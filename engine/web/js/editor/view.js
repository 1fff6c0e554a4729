// The Editor view: edits the user's bots, and shows the site's scripts read-only. The page loads
// this module only when it is first needed.

/** @import { Game } from "../game/game.js" */
/** @import { Roster } from "../roster.js" */
/** @import { BoardList, BotListing, UploadAnswer } from "../types.js" */
/** @import { OwnBots } from "./own-bots.js" */
/** @import { OpenFile } from "./workbench.js" */
import { byId, html, onPress, update } from "../dom.js";
import { LatestTask } from "../latest-task.js";
import { notify } from "../notices.js";
import { setUpActions } from "./actions.js";
import { UNSAVED } from "./add-file.js";
import { CodeField } from "./code.js";
import { fetchScript } from "./fetch.js";
import { lastOpened } from "./storage.js";
import * as versions from "./versions.js";
import { Workbench } from "./workbench.js";

/** In the list of files, this prefix marks a script of the site. No bot's name has a slash. */
const SITE = "site/";

export class EditorView {
  /** @type {OpenFile} The name is an empty string if no file is open. */
  file = { name: "", isOwn: false, text: "" };
  #select = byId("players", HTMLSelectElement);
  #code = new CodeField(byId("code"), (text) =>
    this.#ownBots.stored.update(this.file.name, { text }),
  );
  #reading = new LatestTask();
  #isVisible = false;
  #workbench;
  #ownBots;
  #roster;

  /**
   * @param {OwnBots} ownBots
   * @param {Roster} roster
   * @param {BoardList} boards
   * @param {{ onOpen: (game: Game, at?: number) => void,
   *   onChallenge: (bot: BotListing) => void }} callbacks
   */
  constructor(ownBots, roster, { game, boards }, { onOpen, onChallenge }) {
    this.#ownBots = ownBots;
    this.#roster = roster;
    this.#workbench = new Workbench(this.#code, boards, onOpen);
    setUpActions(this, ownBots, roster, game);
    this.#select.addEventListener("change", () => this.choose(this.#select.value));
    onPress("challenge", async () => {
      const bot = await this.#readyToPlay();
      if (bot && this.#isVisible) onChallenge(bot);
    });
    addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      if (!this.#isVisible || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      byId("run-test").click();
    });
    ownBots.stored.addEventListener("change", () => this.#render());
    byId("sources-card").hidden = false;
  }

  /** @param {boolean} isVisible */
  setVisible(isVisible) {
    this.#isVisible = isVisible;
    this.#workbench.setVisible(isVisible);
    this.#render();
  }

  /** @param {string} value the name of one of the user's bots, or `SITE` and a script's name */
  choose(value) {
    const { stored } = this.#ownBots;
    const [name, bot] = [value.replace(SITE, ""), stored.get(value)];
    const isRenamed =
      this.file.isOwn && bot?.formerName === this.file.name && !stored.get(this.file.name);
    this.file = { name, isOwn: bot !== undefined, text: bot?.text ?? "" };
    lastOpened.write(value);
    this.#code.open(name, this.file.text, this.file.isOwn);
    this.#workbench.open(this.file, isRenamed);
    this.#reading.run(async (signal) => {
      if (bot?.loaded) {
        await versions.rescue(name, bot.loaded);
        stored.update(name, { loaded: undefined });
      } else if (!bot && name) {
        const text = await (await fetchScript(name, signal)).text();
        if (!signal.aborted) this.#showText(text);
      }
    });
    this.#render();
  }

  /**
   * Opens a file that has just been added.
   * @param {string} name
   * @param {UploadAnswer} upload
   */
  showAdded(name, upload) {
    this.choose(name);
    if (upload.fault !== null) this.#workbench.showLoadFault(upload);
  }

  focusCode() {
    this.#code.focus();
  }

  /** The open file's entry in the list of bots, or `undefined` if its code does not load. */
  async #readyToPlay() {
    const { name, isOwn, text } = this.file;
    if (!isOwn) return this.#roster.find(name);
    const upload = await this.#ownBots.tryLoading(name, new Blob([text]));
    await this.#ownBots.sync();
    if (upload.fault === null) return this.#roster.find(this.#ownBots.playingName(name));
    if (name === this.file.name) this.#workbench.showLoadFault(upload);
    return undefined;
  }

  /** @param {string} text */
  #showText(text) {
    this.file = { ...this.file, text };
    this.#code.refresh(text);
    this.#workbench.setText(text);
  }

  /**
   * The file to show in place of one that has left the list of files.
   * @param {string} missing
   * @param {string[]} values
   */
  #successor(missing, values) {
    const { stored } = this.#ownBots;
    const renamed = stored.names.find((name) => stored.get(name)?.formerName === missing);
    if (!renamed && missing && missing === this.file.name)
      notify(missing, `${missing} is no longer among your bots.`);
    return renamed ?? values.at(0) ?? "";
  }

  #render() {
    if (!this.#isVisible) return;
    const { stored } = this.#ownBots;
    const [own, scripts] = [stored.names, this.#roster.scripts.map(({ name }) => SITE + name)];
    const values = [...own, ...scripts];
    const { name, isOwn } = this.file;
    const shown = isOwn || !name ? name : SITE + name;
    const wanted = shown || (lastOpened.read() ?? "");
    const value = values.includes(wanted) ? wanted : this.#successor(wanted, values);
    if (value !== shown) return this.choose(value);

    update(this.#select, group("Your bots", own), group("From this site", scripts));
    this.#select.value = value;
    byId("no-bots").hidden = own.length > 0;
    for (const id of ["source-card", "test-bar", "test-card"]) byId(id).hidden = !name;
    for (const id of ["rename-bot", "delete-bot", "source-keys"]) byId(id).hidden = !isOwn;
    byId("copy-script").hidden = isOwn;
    const bot = stored.get(value);
    if (bot) this.#showText(bot.text);
    update(byId("source-state"), this.#describeState());
    byId("source-state").classList.toggle("fault", !stored.isSaved(value));
  }

  #describeState() {
    const { name, isOwn } = this.file;
    if (!isOwn) return "Read-only. Press “Copy to edit” to change it.";
    if (!this.#ownBots.stored.isSaved(name)) return `Not saved. ${UNSAVED}`;
    const playingName = this.#ownBots.playingName(name);
    const alias = ` This site has its own ${name}, so yours plays as ${playingName}.`;
    return `Saved in this browser.${playingName === name ? "" : alias}`;
  }
}

/**
 * @param {string} label
 * @param {string[]} values
 */
function group(label, values) {
  const options = values.map((value) => html("option", { value }, value.replace(SITE, "")));
  return values.length > 0 && html("optgroup", { label }, ...options);
}
