// The state of the Play and Study views, stored in `sessionStorage` so that it survives a reload.

/** @import { Slot } from "../store.js" */
/** @import { Game } from "./game.js" */
/** @import { BoardState } from "./play.js" */
import { forTab } from "../store.js";

const FORMAT = 1;

/**
 * @typedef {{ board: string, tables: Record<string, BoardState>, speed: number }} PlayState
 * @typedef {{ game: Game, at: number, subject: Game, followed: string, earlier?: string[] }}
 *   StudyState
 */

/** @type {Slot<PlayState>} */
export const savedPlay = versioned("play");
/** @type {Slot<StudyState>} */
export const savedStudy = versioned("study");

/**
 * A storage slot that tags its value with `FORMAT`, and ignores a stored value of another format.
 * @template State
 * @param {string} name
 * @returns {Slot<State>}
 */
function versioned(name) {
  /** @type {Slot<State & { format: number }>} */
  const slot = forTab(name);
  return {
    read() {
      const stored = slot.read();
      return stored?.format === FORMAT ? stored : null;
    },
    write: (state) => slot.write({ ...state, format: FORMAT }),
  };
}
