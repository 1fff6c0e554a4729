// The names that course.js puts in a player's scope.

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
