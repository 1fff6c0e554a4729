// The board and its panel, which show a game in play or one under study.

/** @import { Roster } from "../roster.js" */
/** @import { Slot } from "../store.js" */
/** @import { Board } from "../types.js" */
/** @import { Play } from "./play.js" */
/** @import { Study } from "./study.js" */
import * as api from "../api.js";
import { byId, onChoice, onPress, set } from "../dom.js";
import { go } from "../frame.js";
import { forTab } from "../store.js";
import { Analysis, review } from "./analysis.js";
import { BoardView } from "./board.js";
import { showControls } from "./controls.js";
import { setUpExchange } from "./exchange.js";
import { Graph } from "./graph.js";
import { setUpKeys } from "./keys.js";
import { showMoves } from "./moves.js";
import { setUpChoices } from "./setup.js";
import { showScore, showStatus } from "./status.js";

/** @typedef {{ values: boolean, stable: boolean }} Aids */

/** @type {Slot<{ play: Aids, study: Aids }>} */
const savedAids = forTab("aids");

export class GameView {
  #board = new BoardView((move) => this.#session.play(move));
  #graph = new Graph((at) => this.#session.goTo(at));
  #analysis = new Analysis(() => this.#render());
  #allAids = savedAids.read() ?? {
    play: { values: false, stable: false },
    study: { values: true, stable: false },
  };
  #isShown = false;
  /** A hint lasts until the game changes. */
  #wantsHint = false;
  /** @type {Play | Study} */
  #session;
  #boards;
  #play;
  #study;

  /**
   * @param {Board[]} boards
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
        this.#wantsHint = false;
        this.#render();
      });
    }
    setUpChoices(boards, roster, play);
    setUpExchange(
      () => (this.#isShown ? this.#session : null),
      (line) => {
        study.load(line);
        go("study");
      },
    );
    this.#setUpSteps();
    this.#setUpActions();
  }

  /** @param {Play | Study | null} session */
  show(session) {
    this.#isShown = session !== null;
    this.#session = session ?? this.#session;
    this.#render();
  }

  get #aids() {
    return this.#allAids[this.#session === this.#play ? "play" : "study"];
  }

  #setUpSteps() {
    /** @param {number | null} at */
    const goTo = (at) => this.#session.goTo(at);
    onPress("first", () => goTo(0));
    onPress("back", () => goTo(this.#session.stride(-1)));
    onPress("forward", () => goTo(this.#session.stride(1)));
    onPress("last", () => goTo(this.#session.line.moves.length));
    onChoice(byId("moves"), (key) => goTo(Number(key)));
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
    onPress("pause", () => play.amend({ paused: !play.terms.paused }));
    onPress("step", () => play.step());
    onPress("pass", () => this.#session.play("pass"));
    onPress("resume", () => {
      if (this.#session === play && play.position.over) play.restart();
      else this.#session.resume();
    });
    onPress("cross-over", async () => {
      const isPlay = this.#session === play;
      if (isPlay) study.copy(play);
      else play.begin(await api.trace(study.given()));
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

  #render() {
    const [session, aids] = [this.#session, this.#aids];
    const { line, at, position } = session;
    const isPlay = session === this.#play;
    const isFinished = line.positions.at(-1)?.over || session.details.forfeit !== null;
    const hasGraph = this.#isShown && line.moves.length > 1 && (!isPlay || isFinished);
    // The engine leaves the processor to a bot that a person is waiting for.
    const isWaiting = isPlay && this.#play.isThinking && !this.#play.isWatched;
    const wantsValues = this.#isShown && !isWaiting && (aids.values || this.#wantsHint);
    const found = this.#analysis.values.want(wantsValues ? session.given() : null)?.values ?? [];
    const graph = this.#analysis.graph.want(hasGraph ? session.given(Infinity) : null);
    const board = this.#boards.find(({ game }) => game === line.game);
    if (!this.#isShown || !board) return;

    const values = aids.values ? found : [];
    const hint = this.#wantsHint ? found.at(0) : undefined;
    const reviewed = graph && review(line, graph.positions);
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
    showStatus(session, { hint, review: reviewed });
    showControls(session, board, values);
    set(byId("show-values"), { "aria-pressed": String(aids.values) });
    set(byId("show-stable"), { "aria-pressed": String(aids.stable) });
    byId("review").hidden = !hasGraph;
    if (hasGraph) this.#graph.show(reviewed, at);
    showMoves(session, reviewed, isPlay ? null : this.#study.fork);
  }
}
