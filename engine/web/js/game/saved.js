// What Play and Study keep in the tab, over a reload.

/** @import { Slot } from "../store.js" */
/** @import { Line, Pair } from "../types.js" */
/** @import { Forfeit, Game, Player } from "./game.js" */
/** @import { Table } from "./play.js" */
/** @import { Details } from "./session.js" */
import { forTab } from "../store.js";
import { PERSON, identity, newGame, recordedGame, stateOf, triedLine } from "./game.js";

const FORMAT = 1;

/**
 * @typedef {{ board: string, tables: Record<string, Table>, speed: number }} PlayState
 * @typedef {{ game: Game, at: number, subject: Game, followed: string }} StudyState
 */

/**
 * The same without a `format`, which has a line in the place of a game.
 * @typedef {{ players: Pair<Player>, seed: number, speed: number, paused: boolean }} Terms
 * @typedef {{ line: Line, at: number, terms: Terms & { forfeit: Forfeit | null } }} BarePlay
 * @typedef {{ line: Line, details: Details, copyOf: string | null }} BareSubject
 * @typedef {{ line: Line, at: number, subject: BareSubject }} BareStudy
 */

export const savedPlay = versioned("play", upgradePlay);
export const savedStudy = versioned("study", upgradeStudy);

/**
 * @template Bare, State
 * @param {string} name
 * @param {(bare: Bare) => State} upgrade
 */
function versioned(name, upgrade) {
  /** @type {Slot<(State & { format: number }) | (Bare & { format?: undefined })>} */
  const slot = forTab(name);
  return {
    /** @returns {State | null} */
    read() {
      const stored = slot.read();
      if (stored?.format === FORMAT) return /** @type {State} */ (stored);
      return stored && !stored.format ? upgrade(/** @type {Bare} */ (stored)) : null;
    },
    /** @param {State} state */
    write: (state) => slot.write({ ...state, format: FORMAT }),
  };
}

/**
 * @param {BarePlay} bare
 * @returns {PlayState}
 */
function upgradePlay({ line, at, terms: { players, seed, speed, paused, forfeit } }) {
  /** @type {Slot<Record<string, Line>>} */
  const otherBoards = forTab("boards");
  /** @type {Record<string, Table>} */
  const tables = {};
  for (const left of Object.values(otherBoards.read() ?? {})) {
    const game = newGame(left);
    tables[left.game] = { game, at: left.moves.length, seats: [PERSON, PERSON], seed, paused };
  }
  const game = { ...newGame(line, players), forfeit };
  tables[line.game] = { game, at, seats: players, seed, paused };
  return { board: line.game, tables, speed };
}

/**
 * @param {BareStudy} bare
 * @returns {StudyState}
 */
function upgradeStudy({ line, at, subject: { line: whole, details, copyOf } }) {
  const { board = "", tables = {} } = savedPlay.read() ?? {};
  const played = tables[board]?.game;
  const inPlay = played ? identity(played.line) : "";
  const subject = identity(whole) === inPlay ? played : recordedGame(whole, details);
  const fork = line.moves.findIndex((move, index) => move !== whole.moves[index]);
  const game = fork < 0 ? subject : triedLine(subject, fork, line);
  const isCurrent = played && [null, inPlay].includes(copyOf);
  return { game, at, subject, followed: isCurrent ? stateOf(played) : "" };
}
