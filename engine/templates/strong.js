// A strong Hexareversi bot: it looks ahead, and values the discs that can never be turned. It needs
// no other script, and every global but YourPlayer starts with the team's prefix.
//
// A set of cells is one BigInt, in which bit 45 stands for cell 45. So `a & b` is the cells in both
// sets, `a | b` those in either, and `a << 1n` moves all of `a` one cell to the right. The bits
// that belong to no cell form a border, so that nothing wraps round to the next row.

/* global passnum */
/* exported YourPlayer */

const t34STEPS = [1n, 10n, 11n]; // to the next cell along each of the three lines
const t34EFFORT = 80; // no deeper search starts after this many positions; more is stronger
const t34WIN = 10000; // above any evaluation
const t34PASS = 0n; // a move is a set of one cell, or of none

const t34CELLS = t34set(
  [...Array(100).keys()].filter((n) => n > 10 && n % 10 > 0 && t34fromDiagonal(n) < 5),
);
let t34positions = 0;
