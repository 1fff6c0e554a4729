// The part of the Editor view beside the code: the Test button, its verdict, and the tabs Results,
// Games and Versions.

/** @import { Game } from "../game/game.js" */
/** @import { BoardLayout, CodeMark, TestGame, UploadAnswer } from "../types.js" */
/** @import { CodeField } from "./code.js" */
/** @import { Version } from "./versions.js" */
import * as api from "../api.js";
import { byId, onChoice, onPress, set, setEnabled, update } from "../dom.js";
import { LatestTask } from "../latest-task.js";
import { dismiss } from "../notices.js";
import { fault, finding, findings, lineButton } from "./findings.js";
import { GameDebugger } from "./game-debugger.js";
import { isPython } from "./names.js";
import { Tabs } from "./tabs.js";
import { TestRun } from "./test-run.js";
import { VersionList } from "./version-list.js";
import * as versions from "./versions.js";

/** @type {TestGame[]} */
const NO_GAMES = [];

/**
 * The file in the editor. `isOwn` is false for a script of the site, which has no versions.
 * @typedef {{ name: string, isOwn: boolean, text: string }} OpenFile
 */

/** @param {OpenFile} file */
const keyOf = ({ name, isOwn }) => `${isOwn} ${name}`;

export class Workbench {
  /** @type {OpenFile} */
  #file = { name: "", isOwn: false, text: "" };
  /** @type {TestRun | undefined} */
  #run;
  /** @type {Map<string, TestRun>} The last test of each file that is not open, by `keyOf`. */
  #earlierRuns = new Map();
  /** @type {UploadAnswer | undefined} Why the file did not load, if that was found without a test. */
  #upload;
  /** @type {Version[]} */
  #versions = [];
  /** How many of the run's marks the code field has been given. */
  #marked = 0;
  #isVisible = false;
  #tabs = new Tabs(byId("test-tabs"), () => this.#render());
  #versionList = new VersionList((version) => this.#restore(version));
  #readingVersions = new LatestTask();
  /** A failure to start Python is left for the test to report. */
  #warmingUp = new LatestTask(() => {});
  #debugger;
  #code;

  /**
   * @param {CodeField} code
   * @param {BoardLayout[]} boards
   * @param {(game: Game, at: number) => void} onStudy
   */
  constructor(code, boards, onStudy) {
    this.#code = code;
    const present = () => ({ bot: this.#file.name, source: this.#file.text });
    const onMarks = (/** @type {CodeMark[]} */ marks) => this.#markAnswer(marks);
    this.#debugger = new GameDebugger(boards, { present, onMarks, onStudy });
    onPress("run-test", () => this.#start(new TestRun(present(), this.#file.isOwn, this.#run)));
    onPress("stop-test", () => this.#run?.stop());
    for (const id of ["first-error", "findings", "test-answer"]) {
      onChoice(byId(id), (key) => this.#follow(key));
    }
    versions.onChange(() => this.#readVersions());
  }

  /**
   * Turns to another file, and shows that file's last test in this tab. A running test is stopped.
   * @param {OpenFile} file
   * @param {boolean} isRenamed whether `file` is the open file under a new name
   */
  open(file, isRenamed) {
    this.#run?.stop();
    if (this.#run) this.#earlierRuns.set(keyOf(isRenamed ? file : this.#file), this.#run);
    [this.#file, this.#versions, this.#marked] = [file, [], 0];
    [this.#run, this.#upload] = [this.#earlierRuns.get(keyOf(file)), undefined];
    this.#earlierRuns.delete(keyOf(file));
    this.#readVersions();
    this.#warmUp();
    this.#tabs.choose("results-panel");
  }

  /**
   * Takes note of an edit, which may come from another tab.
   * @param {string} text
   */
  setText(text) {
    if (text === this.#file.text) return;
    this.#file = { ...this.#file, text };
    // A notice that the file does not load is about the old code.
    dismiss(this.#file.name);
    this.#render();
  }

  /** @param {boolean} isVisible */
  setVisible(isVisible) {
    this.#isVisible = isVisible;
    this.#run?.setPaused(!isVisible);
    this.#render();
  }

  /**
   * Shows why the open file does not load.
   * @param {UploadAnswer} upload
   */
  showLoadFault(upload) {
    this.#run?.stop();
    [this.#run, this.#upload] = [undefined, upload];
    if (upload.text === this.#file.text) this.#code.mark(upload.marks);
    this.#tabs.choose("results-panel");
  }

  /**
   * In a static site, Python takes seconds to start. Testing an empty file of the bot's name starts
   * it while the user is still writing, and the first real test then reuses it.
   */
  #warmUp() {
    const { name, isOwn } = this.#file;
    this.#warmingUp.run(async (signal) => {
      if (api.isStatic && isOwn && isPython(name))
        await api.test({ bot: name, source: "" }, signal);
    });
  }

  /** @param {TestRun} run */
  #start(run) {
    [this.#run, this.#upload, this.#marked] = [run, undefined, 0];
    run.addEventListener("change", () => this.#render());
    dismiss(this.#file.name);
    this.#code.mark([]);
    this.#tabs.choose("results-panel");
    byId("test-bar").scrollIntoView({ block: "nearest" });
  }

  /**
   * Marks the fault of the bot's answer in one position. The test's marks stay, if they still hold.
   * @param {CodeMark[]} marks
   */
  #markAnswer(marks) {
    const tested = this.#run?.script.source === this.#file.text ? this.#run.marks : [];
    this.#code.mark([
      ...tested,
      ...marks.filter(({ line }) => !tested.some((it) => it.line === line)),
    ]);
  }

  /** @param {string} key the `data-key` of a button, as findings.js describes it */
  async #follow(key) {
    const [kind, ...numbers] = key.split(" ");
    const [first, second] = numbers.map(Number);
    if (kind === "line") return this.#code.selectLine(first);
    await this.#debugger.open(first, second);
    this.#tabs.choose("games-panel");
    byId("ask-bot").focus({ preventScroll: true });
    byId("test-games").scrollIntoView({ block: "start" });
  }

  /** @param {Version} version */
  async #restore({ text }) {
    const file = this.#file;
    await versions.rescue(file.name, file.text);
    if (file !== this.#file) return;
    this.#code.replace(text);
    this.#code.mark([]);
    byId("versions-tab").focus();
  }

  #readVersions() {
    this.#readingVersions.run(async (signal) => {
      const all = this.#file.isOwn ? await versions.list(this.#file.name) : [];
      if (signal.aborted) return;
      this.#versions = all;
      this.#render();
    });
  }

  #render() {
    const [run, upload, { text }] = [this.#run, this.#upload, this.#file];
    const isOutdated = (run?.script.source ?? upload?.text ?? text) !== text;
    // The marks have the line numbers of the tested code, so they cannot be put on other code.
    if (run && !isOutdated && run.marks.length > this.#marked) {
      this.#marked = run.marks.length;
      this.#code.mark(run.marks);
    }
    this.#debugger.setGames(run?.tested?.games ?? NO_GAMES);
    this.#debugger.setVisible(this.#isVisible && this.#tabs.chosen === "games-panel");
    if (!this.#isVisible) return;

    this.#renderBar(isOutdated);
    set(byId("test-report"), { "aria-busy": String(run?.isReviewed === false) });
    byId("test-invitation").hidden = Boolean(run ?? upload);
    const loadFault = upload?.fault && finding("Errors", fault(upload.fault, upload.marks));
    update(byId("findings"), ...(run ? findings(run, this.#versions) : [loadFault]));
    if (this.#tabs.chosen === "versions-panel") this.#versionList.show(this.#versions, text);
  }

  /** @param {boolean} isOutdated */
  #renderBar(isOutdated) {
    const [run, upload, { name }] = [this.#run, this.#upload, this.#file];
    const { tested, longRun, isRunning = false } = run ?? {};
    const verdict = tested?.games.length === 0 ? `FAIL: ${name} could not play.` : tested?.verdict;
    update(byId("verdict"), upload ? `${name} failed to load.` : verdict);
    set(byId("verdict"), { "data-passed": tested?.passed, "data-outdated": isOutdated });
    byId("outdated").hidden = !isOutdated;
    const firstError = (run ?? upload)?.marks.find(({ severity }) => severity === "error");
    update(byId("first-error"), lineButton(firstError));
    update(byId("test-stage"), run?.status);
    // A script of the site has no text until it has been downloaded.
    setEnabled(byId("run-test"), this.#file.isOwn || this.#file.text !== "");
    setEnabled(byId("stop-test"), isRunning);
    // Before the long run the bar has no value, and shows only that the test is under way.
    const progress = {
      max: longRun?.length,
      value: longRun?.played,
      hidden: !isRunning,
    };
    set(byId("test-progress"), progress);
  }
}
