// Tests a bot, and shows the results of each stage of the test as they arrive.

/** @import { Child } from "../dom.js" */
/** @import { Game } from "../game/game.js" */
/** @import { LostGame } from "../types.js" */
import * as api from "../api.js";
import { byId, fill, html, onChoice, onPress, set, setEnabled, update } from "../dom.js";
import { message, sentence } from "../format.js";
import { lineRequest } from "../game/game.js";
import { openListed } from "../game/listed.js";
import { LatestTask } from "../latest-task.js";
import * as findings from "./findings.js";

const MAX_REVIEWED_GAMES = 3;

export class TestReport {
  #task = new LatestTask((error) => {
    showStage("The test could not finish.", false);
    add([findings.fault(sentence(message(error)))]);
  });
  #onOpen;

  /**
   * @param {(line: number) => void} onLine selects a line of the bot's code in the editor
   * @param {(game: Game, at?: number) => void} onOpen shows a game on the board
   */
  constructor(onLine, onOpen) {
    this.#onOpen = onOpen;
    onChoice(byId("findings"), (line) => onLine(Number(line)));
    onPress("stop-test", () => {
      this.#task.cancel();
      showStage("You stopped the test.", false);
    });
  }

  /** If a test report is displayed, shows a note that the code has changed since the test. */
  markOutdated() {
    byId("outdated").hidden = !byId("test-report").matches("[aria-busy=true], :has(.finding)");
  }

  clear() {
    this.#task.cancel();
    showStage("", false);
    showVerdict("");
    fill(byId("findings"));
    byId("outdated").hidden = true;
  }

  /**
   * @param {string} name
   * @param {string} fault
   */
  showFault(name, fault) {
    this.clear();
    showVerdict(`${name} failed to load.`);
    add([findings.fault(fault)]);
  }

  /**
   * @param {string} name
   * @param {Promise<string | null>} loading resolves to the load error, or to `null` on success
   */
  run(name, loading) {
    this.clear();
    this.#task.run((signal) => this.#test(name, loading, signal));
  }

  /**
   * @param {string} name
   * @param {Promise<string | null>} loading
   * @param {AbortSignal} signal
   */
  async #test(name, loading, signal) {
    showStage(`Loading ${name}…`);
    const fault = await loading;
    signal.throwIfAborted();
    if (fault !== null) return this.showFault(name, fault);

    showStage("Playing the course’s games…");
    const tested = await api.test(name, signal);
    showVerdict(tested.verdict, tested.passed);
    add(findings.matches(tested));
    add(findings.printed(tested));

    showStage("Checking for errors…");
    add(findings.checks(await api.check(name, signal), tested.warnings));

    showStage("Reviewing the lost games…");
    for (const lost of toReview(tested.lost)) {
      const review = await api.review(name, lost.side, lineRequest(lost), signal);
      const open = async () => this.#onOpen(await openListed(lost), review.at ?? undefined);
      add(findings.lostGame(lost, review, open));
    }
    add(findings.habits(tested));
    showStage("", false);
  }
}

/**
 * Picks the lost games to review, preferring games against different opponents.
 * @param {LostGame[]} lost
 */
function toReview(lost) {
  const opponents = lost.map(({ bots, side }) => bots[1 - side]);
  const firsts = lost.filter((_, index) => opponents.indexOf(opponents[index]) === index);
  return [...new Set([...firsts, ...lost])].slice(0, MAX_REVIEWED_GAMES);
}

/** @param {Child[]} children */
function add(children) {
  if (children.length > 0) byId("findings").append(html("div", { class: "finding" }, ...children));
}

/**
 * @param {string} text
 * @param {boolean} [hasPassed]
 */
function showVerdict(text, hasPassed = false) {
  update(byId("verdict"), text);
  set(byId("verdict"), { "data-passed": hasPassed });
}

/**
 * @param {string} text
 * @param {boolean} [isRunning]
 */
function showStage(text, isRunning = true) {
  update(byId("test-stage"), text);
  set(byId("test-report"), { "aria-busy": String(isRunning) });
  setEnabled(byId("stop-test"), isRunning);
}
