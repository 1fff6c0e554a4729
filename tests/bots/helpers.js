// A test bot that checks the course's helper functions when it loads. An included script defines
// `games`, which holds games from an independent implementation of the rules.
/* global console, games, t97alldirect, t97onedirect, t97value, t97move, t98move, t99move */
/* exported t1move */

function check(holds, what) {
  if (!holds) throw new Error(what);
}

function read(position) {
  var board = [];
  var next = 0;
  for (var cell = 11; cell <= 99; cell++) {
    var column = cell % 10;
    if (column > 0 && Math.abs(Math.floor(cell / 10) - column) <= 4) {
      board[cell] = "O-X".indexOf(position[next++]) - 1;
    }
  }
  return board;
}

games.forEach(function (game) {
  var board = read(game.start);
  var side = 1;
  game.moves.forEach(function (name, ply) {
    var legal = Object.keys(board).filter((cell) => t97alldirect(cell, board, side) > 0);
    check(legal.length + 1 === game.choices[ply], "the number of moves");
    if (name !== "pass") {
      [1, -1, 10, -10, 11, -11].forEach(function (offset) {
        for (var n = t97onedirect(name, board, side, offset); n > 0; n--) {
          board[Number(name) + n * offset] = side;
        }
      });
      board[name] = side;
    }
    side = -side;
  });
  check(String(board) === String(read(game.final)), "the final board");
});

check(t97value.length === 110 && t97value[10] === 0 && t97value[16] === 0, "the ranks' gaps");
check([11, 12, 13, 22, 23, 55].map((cell) => t97value[cell]).join("") === "936123", "the ranks");

// On the board below, X has three moves. Their cell ranks and numbers of flipped discs are: 13 (6,
// 1), 31 (6, 3) and 88 (1, 1).
var board = read("-".repeat(61));
[15, 35, 86].forEach((cell) => (board[cell] = 1));
[14, 32, 33, 34, 87].forEach((cell) => (board[cell] = -1));
check(t97alldirect(10, board, 1) === 0 && t97alldirect(15, board, 1) === 0, "no cell, or taken");
[
  [t97move, [0.25, 0.75, 0]],
  [t98move, [0.2, 0.6, 0.2]],
  [t99move, [1 / 3, 1 / 3, 1 / 3]],
].forEach(function ([player, expected]) {
  var draws = Array.from({ length: 4000 }, () => player(board, 1));
  [13, 31, 88].forEach(function (cell, index) {
    var share = draws.filter((drawn) => drawn === cell).length / draws.length;
    check(Math.abs(share - expected[index]) < 0.03, player.name + " drew " + cell + ": " + share);
  });
  check(player(read("-".repeat(61)), 1) === 0, "a pass");
});
console.log("helpers agree on", games.length, "games");

var t1move = t99move.bind(null);
