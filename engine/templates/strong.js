// A strong Hexareversi bot: it looks ahead, and values discs that can never be flipped. It needs
// no other script, and every global but YourPlayer starts with the team's prefix.
//
// A set of cells is one BigInt, in which bit 45 stands for cell 45. So `a & b` is the cells in both
// sets, `a | b` those in either, and `a << 1n` moves all of `a` one cell to the right. The bits
// that belong to no cell form a border, so that nothing wraps round to the next row.

/* global passnum */
/* exported YourPlayer */

const t34STEPS = [1n, 10n, 11n]; // the bit distance to the next cell along each of the three axes
const t34EFFORT = 120; // positions to search for each move; more is stronger but slower
const t34WIN = 10000; // the score for each disc of a winning lead; beats any other score
const t34PASS = 0n; // a move is a set of one cell, and a pass is the empty set

const t34CELLS = t34set((cell) => t34ring(cell) <= 4);
const t34EDGE = t34set((cell) => t34ring(cell) === 4);
const t34CORNERS = t34set((cell) => [11, 15, 51, 59, 95, 99].includes(cell));

let t34positions = 0; // how many positions have been searched for the current move

/**
 * How many steps a cell is from 55, the centre.
 * @param {number} cell
 */
function t34ring(cell) {
  const [row, col] = [Math.floor(cell / 10), cell % 10];
  return Math.max(Math.abs(row - 5), Math.abs(col - 5), Math.abs(row - col));
}

/** @param {(cell: number) => boolean} belongs */
function t34set(belongs) {
  let cells = 0n;
  for (let cell = 11; cell <= 99; cell++) if (belongs(cell)) cells |= 1n << BigInt(cell);
  return cells;
}

/** @param {bigint} cells */
function t34count(cells) {
  let count = 0;
  for (; cells; cells &= cells - 1n) count++; // each iteration removes the lowest set bit
  return count;
}

/**
 * My legal cells: each empty cell at the end of a line of opposing discs that starts next to mine.
 * @param {bigint} mine
 * @param {bigint} theirs
 */
function t34placements(mine, theirs) {
  let found = 0n;
  for (const step of t34STEPS) {
    for (let run = (mine << step) & theirs; run; run &= theirs) found |= run <<= step;
    for (let run = (mine >> step) & theirs; run; run &= theirs) found |= run >>= step;
  }
  return found & (t34CELLS ^ mine ^ theirs);
}

/**
 * Lists my legal moves. If I cannot place a disc, the only move is a pass.
 * @param {bigint} mine
 * @param {bigint} theirs
 */
function t34moves(mine, theirs) {
  const moves = [];
  for (let rest = t34placements(mine, theirs); rest; rest &= rest - 1n) moves.push(rest & -rest);
  return moves.length > 0 ? moves : [t34PASS];
}

/**
 * Plays my move, and returns the opponent's discs and then mine, since the opponent moves next.
 * @param {bigint} move
 * @param {bigint} mine
 * @param {bigint} theirs
 * @returns {[bigint, bigint]}
 */
function t34play(move, mine, theirs) {
  let turned = 0n;
  for (const step of t34STEPS) {
    let run, end;
    for (run = 0n, end = move << step; end & theirs; end <<= step) run |= end;
    if (end & mine) turned |= run;
    for (run = 0n, end = move >> step; end & theirs; end >>= step) run |= end;
    if (end & mine) turned |= run;
  }
  return [theirs ^ turned, mine | turned | move];
}

/**
 * Finds the stable discs, which can never be flipped, by working outwards from the corners. A disc
 * is stable if, along each axis, it is next to the border or to another stable disc.
 * @param {bigint} discs
 */
function t34stable(discs) {
  let found = 0n;
  let grown = discs & t34CORNERS;
  while (grown !== found) {
    found = grown;
    grown = discs;
    const shelter = found | ~t34CELLS;
    for (const step of t34STEPS) grown &= (shelter << step) | (shelter >> step);
  }
  return found;
}

/**
 * Scores one side's discs and moves. Try other weights, and measure them with `reversi match`.
 * @param {bigint} mine
 * @param {bigint} theirs
 */
function t34worth(mine, theirs) {
  const open = t34CORNERS & ~(mine | theirs);
  let risky = 0n; // a disc next to an empty corner may let the opponent take the corner
  for (const step of t34STEPS) risky |= (open << step) | (open >> step);
  return (
    30 * t34count(mine & t34CORNERS) +
    10 * t34count(t34stable(mine)) +
    8 * t34count(mine & t34EDGE) -
    25 * t34count(mine & risky) +
    5 * t34count(t34placements(mine, theirs)) +
    2 * t34count(mine) // if I am behind and have to pass, the opponent passes too and wins
  );
}

/**
 * Alpha-beta search: my score on my turn, if both sides play their best for `depth` moves.
 * @param {bigint} mine
 * @param {bigint} theirs
 * @param {boolean} passed whether the opponent has just passed, so that my pass would end the game
 * @param {number} depth
 * @param {number} alpha the score that I can already get by choosing another move earlier
 * @param {number} beta the score to which the opponent can already limit me
 * @returns {number}
 */
function t34value(mine, theirs, passed, depth, alpha, beta) {
  t34positions++;
  if (passed) {
    // Two passes end the game. I pass too if I am ahead, or if I have no legal move.
    const lead = t34count(mine) - t34count(theirs);
    if (lead > 0 || !t34placements(mine, theirs)) return t34WIN * lead;
  }
  if (depth <= 0 && t34placements(mine, theirs)) {
    return t34worth(mine, theirs) - t34worth(theirs, mine);
  }
  for (const move of t34moves(mine, theirs)) {
    const after = t34play(move, mine, theirs);
    alpha = Math.max(alpha, -t34value(...after, move === t34PASS, depth - 1, -beta, -alpha));
    if (alpha >= beta) break; // the opponent will avoid this position, so skip its other moves
  }
  return alpha;
}

/**
 * Searches one move deep, then two, and so on, and returns the best cell, or 0 to pass.
 * Some of the course's web pages call this function, and others use YourPlayer.
 * @param {number[]} board 1, -1 or 0 for each cell
 * @param {number} side 1 for X, who moves first, and -1 for Y
 */
function t34move(board, side) {
  const mine = t34set((cell) => board[cell] === side);
  const theirs = t34set((cell) => board[cell] === -side);

  // If the opponent has just passed and I am ahead, passing wins. Not every page sets `passnum`.
  const passed = typeof passnum !== "undefined" && passnum > 0;
  if (passed && t34count(mine) > t34count(theirs)) return 0;

  const moves = t34moves(mine, theirs);
  // Rotate the list by a random amount, to break ties between equally good moves at random.
  moves.push(...moves.splice(0, Math.floor(Math.random() * moves.length)));
  t34positions = 0;
  for (let depth = 0; moves.length > 1 && t34positions < t34EFFORT; depth++) {
    let best = -Infinity;
    for (const [index, move] of [...moves].entries()) {
      if (t34positions >= t34EFFORT) break;
      const after = t34play(move, mine, theirs);
      const value = -t34value(...after, move === t34PASS, depth, -Infinity, -best);
      if (value > best) {
        best = value;
        moves.unshift(...moves.splice(index, 1)); // the next search tries the best move first
      }
    }
  }
  return moves[0] === t34PASS ? 0 : moves[0].toString(2).length - 1;
}

/**
 * @constructor
 * @param {number} side
 */
function YourPlayer(side) {
  /** @param {number[]} board */
  this.nextMove = (board) => t34move(board, side);
}
