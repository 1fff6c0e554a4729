// Type declarations for the globals that course.js gives to a JavaScript bot.

declare var passnum: number;
declare var t97value: number[];
declare function t97onedirect(
  target: number | string,
  board: number[],
  player: number,
  offset: number,
): number;
declare function t97alldirect(target: number | string, board: number[], player: number): number;
declare function t97move(board: number[], player: number): number;
declare function t98move(board: number[], player: number): number;
declare function t99move(board: number[], player: number): number;
