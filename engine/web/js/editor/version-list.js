// The Versions tab: lists a bot's versions, compares one with the present code, and restores one.

/** @import { DiffAnswer, DiffLine } from "../types.js" */
/** @import { Version } from "./versions.js" */
import * as api from "../api.js";
import { byId, html, onChoice, update } from "../dom.js";
import { message, sentence, share } from "../format.js";
import { figure } from "../ladder/chart.js";
import { LatestTask, sleep } from "../latest-task.js";

/** The comparison waits for a pause of this length in the typing. */
const PAUSE_MS = 300;
const SIGNS = { same: " ", removed: "−", added: "+" };
const TIME = new Intl.DateTimeFormat("en", {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "numeric",
});

export class VersionList {
  /** @type {Version[]} */
  #versions = [];
  #present = "";
  /** @type {Version | undefined} The version that is being compared with the present code. */
  #compared;
  /** @type {Node | undefined} */
  #differences;
  #comparing = new LatestTask((error) => {
    this.#differences = html("p", { class: "fault" }, sentence(message(error)));
    this.#render();
  });

  /** @param {(version: Version) => void} onRestore */
  constructor(onRestore) {
    onChoice(byId("versions"), (key) => {
      const [action, number] = key.split(" ");
      const version = this.#versions[Number(number) - 1];
      const isOpen = version.number === this.#compared?.number;
      this.#compare(action === "compare" && !isOpen ? version : undefined, 0);
      if (action === "restore") onRestore(version);
    });
  }

  /**
   * @param {Version[]} versions
   * @param {string} present the code that the editor shows
   */
  show(versions, present) {
    const isEdited = present !== this.#present;
    [this.#versions, this.#present] = [versions, present];
    const compared = versions[(this.#compared?.number ?? 0) - 1];
    if (compared?.text !== this.#compared?.text) this.#compare(undefined, 0);
    else if (compared && isEdited) this.#compare(compared, PAUSE_MS);
    else this.#render();
  }

  /**
   * @param {Version | undefined} version
   * @param {number} delay in milliseconds
   */
  #compare(version, delay) {
    if (version?.number !== this.#compared?.number) this.#differences = undefined;
    this.#compared = version;
    this.#render();
    this.#comparing.run(async (signal) => {
      if (!version) return;
      await sleep(delay, signal);
      this.#differences = differences(await api.diff(version.text, this.#present, signal), version);
      this.#render();
    });
  }

  #render() {
    byId("no-versions").hidden = this.#versions.length > 0;
    update(byId("versions"), ...this.#versions.toReversed().map((it) => this.#item(it)));
  }

  /** @param {Version} version */
  #item(version) {
    const { number, savedAt, text } = version;
    const isCompared = number === this.#compared?.number;
    /** @type {(action: string, attributes?: { "aria-expanded": string }) => Node} */
    const button = (action, attributes) => {
      const [key, label] = [`${action.toLowerCase()} ${number}`, `${action} version ${number}`];
      return html("button", { "data-key": key, "aria-label": label, ...attributes }, action);
    };
    const buttons = [button("Compare", { "aria-expanded": String(isCompared) }), button("Restore")];
    return html(
      "li",
      {},
      html("b", {}, `Version ${number}`),
      ...(text === this.#present ? [html("small", {}, "The present code")] : buttons),
      html("p", {}, `${results(version)} `, html("small", {}, TIME.format(savedAt))),
      isCompared && text !== this.#present && this.#differences?.cloneNode(true),
    );
  }
}

/** @param {Version} version */
function results({ test, rating }) {
  if (!test) return "Not tested";
  if (test.games === 0) return "Could not play";
  const verdict = `${test.passed ? "Passed" : "Failed"} with ${share(test)}`;
  return rating ? `${verdict} · rating ${figure(rating)}` : verdict;
}

/**
 * @param {DiffAnswer} diff
 * @param {Version} version
 */
function differences({ hunks }, { number }) {
  /** @param {DiffLine} line */
  const row = ({ change, number, text }) =>
    html(
      "span",
      { class: change },
      `${String(number ?? "").padStart(3)} ${SIGNS[change]} ${text}\n`,
    );
  const rows = hunks.flatMap((hunk, index) => [index > 0 && "    ⋯\n", ...hunk.map(row)]);
  const key = `− marks a line of version ${number}, and + marks a line of the present code.`;
  return html(
    "div",
    { class: "finding differences" },
    html("small", {}, hunks.length > 0 ? key : "Only the line endings differ."),
    hunks.length > 0 && html("pre", { class: "diagram", tabindex: 0 }, html("code", {}, ...rows)),
  );
}
