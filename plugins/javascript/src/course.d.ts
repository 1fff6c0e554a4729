// Type declarations for the globals that a JavaScript bot is given. The web page's editor shows
// each declaration and its comment as help.

/** 1 if the opponent has just passed, and otherwise 0. */
declare var passnum: number;
/** The rank of each cell, from 1 for the worst cells to 9 for the corners. */
declare var t97value: number[];
/**
 * Counts the discs that a move at `target` would flip in one direction. The direction `offset` is
 * 1, -1, 10, -10, 11 or -11.
 */
declare function t97onedirect(
  target: number | string,
  board: number[],
  player: number,
  offset: number,
): number;
/** Counts the discs that a move at `target` would flip. Returns 0 for an illegal move. */
declare function t97alldirect(target: number | string, board: number[], player: number): number;
/** Returns the move of the stock bot `position-random`, which prefers cells with a high rank. */
declare function t97move(board: number[], player: number): number;
/** Returns the move of the stock bot `greedy-random`, which prefers moves that flip many discs. */
declare function t98move(board: number[], player: number): number;
/** Returns the move of the stock bot `random`, which picks any legal move. */
declare function t99move(board: number[], player: number): number;
/** Returns the seconds that are left for this move. The bot loses on time if they run out. */
declare function time_left(): number;
/** Returns the seconds that are added to the bot's clock after each move. */
declare function time_increment(): number;

/** Returns "most" if the side with more discs wins, or "fewest" if the side with fewer does. */
declare function game_goal(): "most" | "fewest";
/** Reports the expected lead in discs, the plies and the positions searched for this move. */
declare function report_thinking(figures: { margin?: number; depth?: number; nodes?: number }): void;
