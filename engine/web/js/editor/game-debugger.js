// The Games tab: steps through a test's games on a board, with what the bot did on each turn, and
// asks the present code what it would do there.

/** @import { Game } from "../game/game.js" */
/** @import { AskAnswer, BoardLayout, CodeMark, TestGame } from "../types.js" */
/** @import { Script } from "./test-run.js" */
import * as api from "../api.js";
import { byId, html, onChoice, onPress, setEnabled, update } from "../dom.js";
import { colour, message, sentence } from "../format.js";
import { Analyser } from "../game/analyser.js";
import { BoardView } from "../game/board.js";
import { lineRequest } from "../game/game.js";
import { openListed } from "../game/listed.js";
import { MoveValues } from "../game/move-values.js";
import { LatestTask } from "../latest-task.js";
import { isPython } from "./names.js";
import { describeAnswer, describeTurn, outcome, turnButtons } from "./turn-report.js";

/**
 * @typedef {object} Callbacks
 * @property {() => Script} present returns the code that the editor shows
 * @property {(marks: CodeMark[]) => void} onMarks marks the lines on which that code has failed
 * @property {(game: Game, at: number) => void} onStudy opens a game in the Study view
 */

/**
 * The answer to "Ask my bot here", for the code `source`. It has neither `answer` nor `failure` yet
 * while the bot is thinking.
 * @typedef {{ source: string, answer?: AskAnswer, failure?: string }} Asked
 */

export class GameDebugger {
  #board = new BoardView(byId("test-board", SVGSVGElement), () => {});
  #select = byId("test-games", HTMLSelectElement);
  #analyser = new Analyser(() => this.render());
  #quickValues = new MoveValues(() => this.render());
  #opening = new LatestTask();
  #asking = new LatestTask();
  /** @type {TestGame[]} */
  #games = [];
  /**
   * The game on the board. `step` is the index of one of the bot's turns, or their number for the
   * final position.
   * @type {{ listed: TestGame, game: Game, step: number } | undefined}
   */
  #shown;
  /** @type {Asked | undefined} */
  #asked;
  #isVisible = false;
  #boards;
  #callbacks;

  /**
   * @param {BoardLayout[]} boards
   * @param {Callbacks} callbacks
   */
  constructor(boards, callbacks) {
    this.#boards = boards;
    this.#callbacks = callbacks;
    this.#select.addEventListener("change", () => this.open(this.#select.selectedIndex, 0));
    const stepBy = (/** @type {number} */ turns) => this.#goTo((this.#shown?.step ?? 0) + turns);
    onPress("turn-back", () => stepBy(-1));
    onPress("turn-forward", () => stepBy(1));
    onChoice(byId("test-turns"), (step) => this.#goTo(Number(step)));
    byId("games-panel").addEventListener("keydown", (event) => {
      const turns = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!turns || event.defaultPrevented || !(event.target instanceof HTMLButtonElement)) return;
      event.preventDefault();
      stepBy(turns);
    });
    onPress("ask-bot", () => this.#ask());
    onPress("study-test-game", () => this.#shown && callbacks.onStudy(this.#shown.game, this.#at));
  }

  /**
   * Takes the games of a new test, and opens the first game that the bot did not win.
   * @param {TestGame[]} games
   */
  setGames(games) {
    if (games === this.#games) return;
    this.#games = games;
    this.#opening.cancel();
    this.#shown = undefined;
    this.#forgetAnswer();
    const options = games.map((it) => {
      const against = `Game ${it.number} against ${it.bots[1 - it.side]}`;
      return html("option", {}, `${against}: ${outcome(it)} as ${colour(it.side)}`);
    });
    update(this.#select, ...options);
    const notWon = games.findIndex(({ winner, side }) => winner !== side);
    if (games.length > 0) this.open(Math.max(notWon, 0), 0);
    this.render();
  }

  /** @param {boolean} isVisible */
  setVisible(isVisible) {
    this.#isVisible = isVisible;
    this.render();
  }

  /**
   * Shows a game at the bot's first turn after at least `at` moves.
   * @param {number} index
   * @param {number} at
   */
  open(index, at) {
    const listed = this.#games[index];
    this.#select.selectedIndex = index;
    return this.#opening.run(async (signal) => {
      const game = await openListed(listed, signal);
      this.#shown = { listed, game, step: 0 };
      this.#goTo(listed.turns.filter((turn) => turn.at < at).length);
    });
  }

  /** The number of moves that lead to the position on the board. */
  get #at() {
    const { listed, game, step = 0 } = this.#shown ?? {};
    return listed?.turns[step]?.at ?? game?.line.moves.length ?? 0;
  }

  /** The last step of the game on the board. A forfeit on the bot's turn has no position after it. */
  get #lastStep() {
    const { turns = [], moves = [] } = this.#shown?.listed ?? {};
    return turns.length - Number(turns.at(-1)?.at === moves.length);
  }

  /** @param {number} step */
  #goTo(step) {
    if (!this.#shown) return;
    this.#shown.step = Math.max(0, Math.min(step, this.#lastStep));
    this.#forgetAnswer();
    this.render();
  }

  #forgetAnswer() {
    this.#asking.cancel();
    this.#asked = undefined;
  }

  #ask() {
    if (!this.#shown) return;
    const [{ listed, game }, script] = [this.#shown, this.#callbacks.present()];
    /** @type {Asked} */
    const asked = (this.#asked = { source: script.source });
    this.render();
    this.#asking.run(async (signal) => {
      try {
        asked.answer = await api.ask(
          script,
          listed.place,
          lineRequest(game.line, this.#at),
          signal,
        );
        if (this.#callbacks.present().source === asked.source)
          this.#callbacks.onMarks(asked.answer.marks);
      } catch (error) {
        asked.failure = sentence(message(error));
      }
      this.render();
      if (!signal.aborted) byId("test-answer").scrollIntoView({ block: "nearest" });
    });
  }

  render() {
    const board = this.#boards.find(({ game }) => game === this.#shown?.listed.game);
    byId("no-games").hidden = this.#games.length > 0;
    byId("test-game").hidden = !board;
    if (!this.#isVisible || !this.#shown || !board) {
      [this.#analyser, this.#quickValues].forEach((task) => task.cancel());
      return;
    }

    const [{ listed, game, step }, at, script] = [this.#shown, this.#at, this.#callbacks.present()];
    const [turn, { line }] = [listed.turns.at(step), game];
    const appraisal = this.#analyser.analyse(game, at);
    // The analysis of a whole game takes seconds. Until it arrives, one position is searched alone.
    const found = turn && (appraisal?.positions[at].values ?? this.#quickValues.valuesAt(line, at));
    const values = (found ?? []).map((it) => ({ ...it, discs: Math.round(it.discs) }));
    const [played, answer] = [turn && line.moves[at], this.#asked?.answer?.move];
    this.#board.show({
      board,
      position: line.positions[at],
      last: line.moves.slice(0, at).findLast((move) => move !== "pass"),
      playable: false,
      showsStable: true,
      values,
      hint: undefined,
      played,
      asked: answer ?? undefined,
    });
    const context = { board, values, isPython: isPython(script.bot) };
    update(byId("test-turns"), ...turnButtons(listed, appraisal, step));
    update(byId("test-turn"), ...describeTurn(listed, step, context));
    update(byId("test-answer"), ...describeAnswer(this.#asked, script.source, played, context));
    setEnabled(byId("turn-back"), step > 0);
    setEnabled(byId("turn-forward"), step < this.#lastStep);
    setEnabled(byId("ask-bot"), turn !== undefined);
  }
}
