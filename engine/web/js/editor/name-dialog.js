// The dialog that asks for a bot's file name, and for a new bot's language or code.

import { byId, update } from "../dom.js";
import { message, sentence } from "../format.js";
import { LatestTask } from "../latest-task.js";
import { checkName, extensionOf, freeName } from "./names.js";

/** @type {Record<string, string>} The file name that each language's course expects. */
const DEFAULT_NAMES = { ".py": "mine.py", ".js": "t34.js" };

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} action the label of the submit button
 * @property {("language" | "strong" | "text")[]} parts the fields to show besides the name
 * @property {string} [name] the name to suggest
 * @property {string} [own] the bot's current name, which is accepted although it is in use
 * @property {(answer: Answer, signal: AbortSignal) => Promise<void>} work handles the answer. If
 *   `work` rejects, the dialog stays open and shows the error.
 */

/** @typedef {{ name: string, isStrong: boolean, text: string }} Answer */

export class NameDialog {
  #dialog = byId("naming", HTMLDialogElement);
  #name = byId("naming-name", HTMLInputElement);
  #text = byId("naming-text", HTMLTextAreaElement);
  #languages = [...byId("naming-language").querySelectorAll("input")];
  #task = new LatestTask((error) => showMessage(sentence(message(error)), true));
  /** @type {Question | undefined} */
  #question;
  /** Whether the user has changed the name, which no suggestion may then overwrite. */
  #isNameTyped = false;
  #isTaken;
  #onDone;

  /**
   * @param {(name: string) => boolean} isTaken
   * @param {() => void} onDone called when the dialog has closed after doing its work
   */
  constructor(isTaken, onDone) {
    this.#isTaken = isTaken;
    this.#onDone = onDone;
    for (const input of this.#languages) {
      input.addEventListener("change", () => this.#changeLanguage(input.value));
    }
    this.#name.addEventListener("input", () => {
      this.#isNameTyped = true;
      this.#showLanguage();
    });
    this.#dialog.addEventListener("close", () => this.#task.cancel());
    byId("naming-form").addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.#question) this.#submit(this.#question);
    });
  }

  /** @param {Question} question */
  ask(question) {
    const { title, action, parts, name, own } = (this.#question = question);
    // Pasted code stays in its field until it has been added, even if the dialog is closed.
    const { value: pasted } = this.#text;
    byId("naming-form", HTMLFormElement).reset();
    [this.#text.value, this.#isNameTyped] = [pasted, false];
    update(byId("naming-title"), title);
    update(byId("naming-submit"), action);
    for (const part of this.#dialog.querySelectorAll("[data-part]")) {
      const isHidden = !parts.some((it) => it === part.getAttribute("data-part"));
      part.toggleAttribute("hidden", isHidden);
    }
    this.#name.value = name ? freeName(name, this.#isTaken) : (own ?? "");
    this.#showLanguage();
    showMessage("");
    this.#dialog.showModal();
    [this.#text, this.#name].find((field) => field.checkVisibility())?.focus();
  }

  /** @param {string} extension */
  #changeLanguage(extension) {
    const stem = this.#name.value.trim().replace(/\.(py|js)$/, "");
    if (this.#isNameTyped && stem) this.#name.value = stem + extension;
    else this.#name.value = freeName(DEFAULT_NAMES[extension], this.#isTaken);
  }

  /** The name in its field. A name without an extension gets that of the bot's language. */
  #fullName() {
    const name = this.#name.value.trim();
    const language = this.#languages.find(({ checked }) => checked)?.value ?? "";
    return name && !extensionOf(name) ? name + language : name;
  }

  #showLanguage() {
    const language = this.#languages.find(({ value }) => value === extensionOf(this.#name.value));
    if (language) language.checked = true;
  }

  /** @param {Question} question */
  #submit({ parts, own, work }) {
    const answer = {
      name: this.#fullName(),
      isStrong: byId("naming-strong", HTMLInputElement).checked,
      text: this.#text.value,
    };
    showMessage("One moment…");
    this.#task.run(async (signal) => {
      const { name } = answer;
      if (name !== own) checkName(name);
      if (name !== own && this.#isTaken(name)) throw new Error(`${name} already exists`);
      await work(answer, signal);
      if (parts.includes("text")) this.#text.value = "";
      if (signal.aborted) return;
      this.#dialog.close();
      this.#onDone();
    });
  }
}

/**
 * @param {string} text
 * @param {boolean} [isFault]
 */
function showMessage(text, isFault = false) {
  update(byId("naming-status"), text);
  byId("naming-status").classList.toggle("fault", isFault);
}

/** @param {string} game */
export const defaultName = (game) => DEFAULT_NAMES[game === "hex" ? ".js" : ".py"];
