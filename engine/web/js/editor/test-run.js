// Runs the stages of a bot's test one after another, and collects what each stage finds.

/** @import { CheckReport, CodeMark, Goals, LongRunAnswer, ReviewAnswer } from "../types.js" */
/** @import { TestAnswer, TestGame } from "../types.js" */
/** @import { Version } from "./versions.js" */
import * as api from "../api.js";
import { RefusedError } from "../backend/errors.js";
import { message, sentence } from "../format.js";
import { lineRequest } from "../game/game.js";
import { fewestWin } from "../goal.js";
import * as versions from "./versions.js";

const MAX_REVIEWED_GAMES = 3;

/**
 * The code under test. Every request carries the code, so later edits cannot change the results.
 * @typedef {{ bot: string, source: string }} Script
 */

/** One test of one text. Fires a `change` event whenever a stage has new results. */
export class TestRun extends EventTarget {
  /** What the test is doing, or why it has ended early. */
  status = "";
  isRunning = true;
  /** Whether the checks and reviews are over. The long run may go on after them. */
  isReviewed = false;
  /** @type {string | undefined} Why the test could not finish, if the bot is not to blame. */
  failure;
  /** @type {TestAnswer | undefined} */
  tested;
  /** @type {CheckReport | undefined} */
  checked;
  /** @type {Goals | undefined} */
  goals;
  /** @type {(ReviewAnswer & { game: number })[]} Each `game` is an index of `tested.games`. */
  losses = [];
  /** @type {LongRunAnswer | undefined} */
  longRun;
  /** @type {Version | undefined} The version that the long run compares the bot with. */
  previous;
  /** @type {string[]} The descriptions of the faults that any stage has found. */
  faults = [];
  /** @type {CodeMark[]} The lines that the faults and the warnings are about. */
  marks = [];
  /** @type {Version | undefined} */
  #version;
  #controller = new AbortController();
  /** @type {PromiseWithResolvers<void> | undefined} Set while the long run is paused. */
  #pause;

  /**
   * @param {Script} script
   * @param {boolean} isOwn whether the script is the user's own, and so has versions
   * @param {TestRun | undefined} earlier the run that this run replaces
   */
  constructor(script, isOwn, earlier) {
    super();
    this.script = script;
    earlier?.stop();
    /** @type {Promise<void>} Resolves when the run has ended in any way. */
    this.ended = this.#run(isOwn, earlier?.ended);
  }

  stop() {
    if (!this.isRunning) return;
    this.#controller.abort();
    this.setPaused(false);
    this.#end("You stopped the test.");
  }

  /**
   * A paused long run waits between its rounds, and leaves the CPU to the games of other views.
   * @param {boolean} isPaused
   */
  setPaused(isPaused) {
    if (!isPaused) this.#pause?.resolve();
    this.#pause = isPaused ? (this.#pause ?? Promise.withResolvers()) : undefined;
  }

  /**
   * @param {boolean} isOwn
   * @param {Promise<void> | undefined} earlier
   */
  async #run(isOwn, earlier) {
    const { signal } = this.#controller;
    this.status = "Playing the course’s games…";
    const keeping = isOwn ? versions.keep(this.script.bot, this.script.source) : [];
    try {
      // The earlier run may hold a running Python, which is much quicker to reuse than to start.
      await earlier;
      const [tested, all] = await Promise.all([api.test(this.script, signal), keeping]);
      this.#version = all.at(-1);
      this.previous = all
        .slice(0, -1)
        .findLast((it) => it.canPlay && it.text !== this.script.source);
      await this.#study(tested, signal);
      this.#end(canPlay(tested.games) ? "" : "Mend the error, and test again to get a rating.");
    } catch (error) {
      if (signal.aborted) return;
      this.#controller.abort();
      this.failure = sentence(message(error));
      this.#end("The test could not finish.");
    }
  }

  /**
   * Shows the verdict. Then the bot is checked and plays its long run, while the test's games are
   * being reviewed.
   * @param {TestAnswer} tested
   * @param {AbortSignal} signal
   */
  async #study(tested, signal) {
    this.tested = tested;
    this.#addFaults(tested);
    const [points, games] = [sum(tested.matches, (it) => it.points), tested.games.length];
    this.#annotate({
      test: { passed: tested.passed, points, games },
      canPlay: canPlay(tested.games),
    });
    if (games === 0) return;
    this.#report("Checking for errors…");
    const checking = this.#check(tested, signal);
    // The review and the rating assume that the most discs win.
    if (fewestWin(tested.games[0])) return checking;
    const reviewing = Promise.all([checking, this.#review(tested.games, signal)]).then(() => {
      this.isReviewed = true;
      this.#report();
    });
    const playing = checking.then(() =>
      canPlay(tested.games) ? this.#playLongRun(signal) : undefined,
    );
    // A stopped run has ended only when the long run has let go of the bot's sandbox.
    await Promise.all([reviewing, playing]).finally(
      () => signal.aborted && playing.catch(() => {}),
    );
  }

  /**
   * @param {TestAnswer} tested
   * @param {AbortSignal} signal
   */
  async #check(tested, signal) {
    // Each timeout takes seconds, and the check would only find the same loop again.
    if (hasTimedOut(tested.games)) return;
    this.checked = await api.check(this.script, signal);
    this.#addFaults(this.checked);
    this.#report();
  }

  /**
   * @param {TestGame[]} games
   * @param {AbortSignal} signal
   */
  async #review(games, signal) {
    const played = games.map((game) => ({ side: game.side, ...lineRequest(game) }));
    const ms = sum(games, ({ turns }) => sum(turns, (turn) => turn.ms ?? 0));
    if (canPlay(games)) this.goals = await api.goals(this.script, played, ms, signal);
    this.#report();
    for (const game of lossesToReview(games)) {
      const review = await api.review(this.script, played[game], signal);
      // Several games may repeat one mistake.
      if (this.losses.every(({ text }) => text !== review.text))
        this.losses.push({ ...review, game });
      this.#report();
    }
  }

  /** @param {AbortSignal} signal */
  async #playLongRun(signal) {
    this.#report("Playing more games, to measure the bot…");
    while (!this.longRun || this.longRun.played < this.longRun.length) {
      await this.#pause?.promise;
      this.longRun = await this.#playRound(signal);
      // A fault in these games is news only if the earlier stages have found none.
      if (this.faults.length === 0) this.#addFaults(this.longRun);
      const { rating: rated } = this.longRun;
      // An earlier test of the same version may have got further.
      if (rated && rated.games > (this.#version?.rating?.games ?? 0)) {
        const { rating, rating_low, rating_high, games } = rated;
        this.#annotate({ rating: { rating, rating_low, rating_high, games } });
      }
      this.#report();
    }
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<LongRunAnswer>}
   */
  async #playRound(signal) {
    try {
      return await api.longRun(this.script, this.previous?.text, this.longRun?.totals, signal);
    } catch (error) {
      if (!(error instanceof RefusedError && this.previous)) throw error;
      // The previous version may no longer load, as when a module has been uninstalled.
      this.previous = undefined;
      return this.#playRound(signal);
    }
  }

  /**
   * Adds a stage's faults, except those on a line that already has an error.
   * @param {{ faults: string[], marks: CodeMark[] }} found
   */
  #addFaults({ faults, marks }) {
    for (const fault of faults) {
      const mark = markOfFault(fault, marks);
      if (
        mark &&
        this.marks.some(({ line, severity }) => line === mark.line && severity === "error")
      )
        continue;
      this.faults.push(fault);
      if (mark) this.marks.push(mark);
    }
    this.marks.push(...marks.filter(({ severity }) => severity === "warning"));
  }

  /** @param {Partial<Version>} findings */
  #annotate(findings) {
    if (this.#version) versions.annotate(this.script.bot, this.#version, findings);
  }

  /** @param {string} status */
  #end(status) {
    this.isRunning = false;
    this.isReviewed = true;
    this.#report(status);
  }

  #report(status = this.status) {
    this.status = status;
    this.dispatchEvent(new Event("change"));
  }
}

/**
 * The mark for the line that a fault or a warning is about, if there is one.
 * @param {string} text the full report of the fault or the warning
 * @param {CodeMark[]} marks
 */
export const markOfFault = (text, marks) => marks.find(({ message }) => text.includes(message));

/** @type {<T>(items: T[], value: (item: T) => number) => number} */
const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);

/** @param {TestGame[]} games */
const hasTimedOut = (games) => games.some(({ end }) => end === "timeout");

/**
 * Whether the test's games show the bot's strength, and not only an error.
 * @param {TestGame[]} games
 */
function canPlay(games) {
  const spoilt = games.filter(({ end, illegal, side }) => end !== "finished" || illegal[side]);
  return 2 * spoilt.length < games.length && !hasTimedOut(games);
}

/**
 * Picks the indices of the lost games to review, preferring games against different opponents.
 * @param {TestGame[]} games
 */
function lossesToReview(games) {
  const lost = [...games.keys()].filter((index) => {
    const { end, winner, side } = games[index];
    return end === "finished" && winner === 1 - side;
  });
  const opponents = lost.map((index) => games[index].bots[1 - games[index].side]);
  const firsts = lost.filter((_, place) => opponents.indexOf(opponents[place]) === place);
  return [...new Set([...firsts, ...lost])].slice(0, MAX_REVIEWED_GAMES);
}
