// The board and its side panel, which both the Play view and the Study view use.

/** @import { Roster } from "../roster.js" */
/** @import { Slot } from "../store.js" */
/** @import { BoardLayout } from "../types.js" */
/** @import { Play } from "./play.js" */
/** @import { Study } from "./study.js" */
import { byId, onChoice, onPress, set } from "../dom.js";
import { go } from "../frame.js";
import { fewestWin } from "../goal.js";
import { forTab } from "../store.js";
import { Analyser } from "./analyser.js";
import { BoardView } from "./board.js";
import { showControls } from "./controls.js";
import { isFinished } from "./game.js";
import { Graph } from "./graph.js";
import { setUpKeys } from "./keys.js";
import { MoveValues } from "./move-values.js";
import { showMoves } from "./moves.js";
import { showScore } from "./score.js";
import { setUpChoices } from "./setup.js";
import { showStatus } from "./status.js";
import { showOutlook, showSummary } from "./summary.js";

/** @typedef {{ values: boolean, stable: boolean }} Aids */

/** @type {Slot<{ play: Aids, study: Aids }>} */
const savedAids = forTab("aids");

export class GameView {
  #board = new BoardView(byId("board", SVGSVGElement), (move) => this.#session.play(move));
  #graph = new Graph((at) => this.#session.goTo(at));
  #moveValues = new MoveValues(() => this.#render());
  #analyser = new Analyser(() => this.#render());
  #allAids = savedAids.read() ?? {
    play: { values: false, stable: false },
    study: { values: true, stable: false },
  };
  #isShown = false;
  /** Whether the user has asked for a hint. Reset whenever the game or the position changes. */
  #wantsHint = false;
  /** Whether the user has followed a link to the move after the displayed position. */
  #tellsNextMove = false;
  /** @type {Play | Study} */
  #session;
  #boards;
  #play;
  #study;

  /**
   * @param {BoardLayout[]} boards
   * @param {Roster} roster
   * @param {Play} play
   * @param {Study} study
   */
  constructor(boards, roster, play, study) {
    this.#boards = boards;
    this.#session = this.#play = play;
    this.#study = study;
    for (const session of [play, study]) {
      session.addEventListener("change", () => {
        this.#wantsHint = this.#tellsNextMove = false;
        this.#render();
      });
    }
    setUpChoices(boards, roster, play);
    this.#setUpSteps();
    this.#setUpActions();
  }

  /** @param {Play | Study | null} session */
  show(session) {
    this.#isShown = session !== null;
    this.#tellsNextMove = false;
    this.#session = session ?? this.#session;
    this.#render();
  }

  /** The session (Play or Study) that is displayed, or was displayed last. */
  get session() {
    return this.#session;
  }

  /** Scrolls up to the board if much of it is off the screen, as it often is on a phone. */
  revealBoard() {
    const { top, height } = byId("board", SVGSVGElement).getBoundingClientRect();
    if (top < -height / 4) scrollTo(0, 0);
  }

  get #aids() {
    return this.#allAids[this.#session === this.#play ? "play" : "study"];
  }

  #setUpSteps() {
    /** @param {number | null} at */
    const goTo = (at) => this.#session.goTo(at);
    onPress("first", () => goTo(0));
    onPress("back", () => goTo(this.#session.stepTarget(-1)));
    onPress("forward", () => goTo(this.#session.stepTarget(1)));
    onPress("last", () => goTo(this.#session.line.moves.length));
    for (const id of ["moves", "summary"]) {
      onChoice(byId(id), (key) => {
        goTo(Number(key));
        this.#tellsNextMove = id === "summary" && !this.#session.isAtEnd;
        this.#render();
        this.revealBoard();
      });
    }
    setUpKeys({
      arrowleft: () => goTo(this.#session.neighbour(-1)),
      arrowright: () => goTo(this.#session.neighbour(1)),
      b: () => this.#board.focus(),
      m: () => this.#board.focusNextLegal(),
    });
  }

  #setUpActions() {
    const [play, study] = [this.#play, this.#study];
    const speed = byId("speed", HTMLInputElement);
    speed.addEventListener("input", () => play.setSpeed(speed.valueAsNumber));
    onPress("pause", () => play.pause(!play.paused));
    onPress("step", () => play.step());
    onPress("pass", () => this.#session.play("pass"));
    onPress("resume", () => {
      if (this.#session === play && play.position.over) play.restart();
      else this.#session.resume();
    });
    onPress("cross-over", async () => {
      const isPlay = this.#session === play;
      if (isPlay) study.load(play.game, play.at);
      else await play.takeOver(study.game, study.at);
      go(isPlay ? "study" : "play");
    });
    onPress("hint", () => {
      this.#wantsHint = true;
      this.#render();
    });
    for (const aid of /** @type {const} */ (["values", "stable"])) {
      onPress(`show-${aid}`, () => {
        this.#aids[aid] = !this.#aids[aid];
        savedAids.write(this.#allAids);
        this.#render();
      });
    }
  }

  /**
   * Returns the analysis and move values that the view needs, and cancels requests for the rest.
   */
  #queryEngine() {
    const [{ game, line, at }, play] = [this.#session, this.#play];
    const isPlay = this.#session === play;
    // The engine's analysis assumes that the most discs win.
    const canAnalyse = this.#isShown && !fewestWin(line);
    const isAppraised = canAnalyse && (!isPlay || (isFinished(game) && line.moves.length > 1));
    // Do not compute move values while the user waits for a bot's move, so the bot gets the CPU.
    const isWaiting = play.isThinking && !play.isWatched;
    const isAsked = this.#aids.values || this.#wantsHint;
    const isAdvised = canAnalyse && !isAppraised && !isWaiting && isAsked;
    if (!isAppraised) this.#analyser.cancel();
    if (!isAdvised) this.#moveValues.cancel();
    const appraisal = isAppraised ? this.#analyser.analyse(game, at) : undefined;
    const found = isAdvised ? this.#moveValues.valuesAt(line, at) : appraisal?.positions[at].values;
    const lastError = this.#analyser.lastError ?? this.#moveValues.lastError;
    return { isAppraised, appraisal, found: found ?? [], lastError };
  }

  #render() {
    const [session, aids] = [this.#session, this.#aids];
    const { line, at, position } = session;
    const { isAppraised, appraisal, found, lastError } = this.#queryEngine();
    const board = this.#boards.find(({ game }) => game === line.game);
    if (!this.#isShown || !board) return;

    const values = aids.values ? found : [];
    const hint = this.#wantsHint ? found.at(0) : undefined;
    this.#board.show({
      board,
      position,
      last: line.moves.slice(0, at).findLast((move) => move !== "pass"),
      playable: session.acceptsMove,
      showsStable: aids.stable,
      values,
      hint: hint?.move,
    });
    showScore(session);
    showStatus(session, { hint, appraisal, tellsNextMove: this.#tellsNextMove });
    showControls(session, board, values);
    showOutlook(session, { appraisal, lastError, isWanted: isAppraised && aids.values });
    set(byId("show-values"), { "aria-pressed": String(aids.values && !fewestWin(line)) });
    set(byId("show-stable"), { "aria-pressed": String(aids.stable) });
    byId("review").hidden = !isAppraised || line.moves.length < 2;
    if (!byId("review").hidden) {
      this.#graph.show(appraisal, at);
      showSummary(session.game, appraisal);
    }
    showMoves(session, appraisal, session === this.#study ? this.#study.fork : null);
  }
}
