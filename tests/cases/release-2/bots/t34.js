/* global t97alldirect */
/* exported t34move */

/** @type {(board: number[], side: number) => number} */
function t34move(board, side) {
  return Number(Object.keys(board).find((cell) => t97alldirect(cell, board, side) > 0) ?? 0);
}
