/* global t97alldirect */
/* exported t34move */
function t34move(board, side) {
  for (var cell in board) {
    if (t97alldirect(cell, board, side) > 0) return Number(cell);
  }
  return 0;
}
