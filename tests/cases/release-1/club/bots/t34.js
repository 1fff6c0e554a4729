/* global t97move */
/* exported t34move */
function t34move(board, side) {
  return t97move(board, side);
}
