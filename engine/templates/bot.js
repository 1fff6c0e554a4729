// A Hexareversi bot. The judge makes a new YourPlayer for each game, and calls nextMove whenever
// there is a legal move.
//
// `board[cell]` is 1, -1 or 0, for the cells 11 to 99. Return a cell, or 0 to pass. `passnum` is 1
// if the opponent has just passed, so that passing would end the game. The judge seeds Math.random.

/* global passnum, t97alldirect, t97value */
/* exported YourPlayer */

/**
 * @constructor
 * @param {number} side 1 for X, who moves first, and -1 for Y
 */
function YourPlayer(side) {
  /**
   * @param {number[]} board
   * @returns {number}
   */
  this.nextMove = function (board) {
    var lead = 0;
    var best = 0;
    var highest = -Infinity;
    board.forEach(function (disc, cell) {
      lead += disc * side;
      var flips = t97alldirect(cell, board, side);
      // This score looks only at the cell's rank and the number of flips. To improve the bot,
      // start here: for example, also consider the opponent's best reply.
      var value = 10 * t97value[cell] - flips + Math.random();
      if (flips > 0 && value > highest) {
        best = cell;
        highest = value;
      }
    });
    return passnum > 0 && lead > 0 ? 0 : best;
  };
}
