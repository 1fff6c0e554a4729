// The helper functions and the three random players that the hex course gives to every bot.
//
// The names are ordinary properties of the global object, so a bot may declare them again with
// `var`, `let`, `const` or `function`.
(() => {
  "use strict";

  const OFFSETS = [1, -1, 10, -10, 11, -11];
  const RANKS = "93639 312213 6233326 32333323 913333319 32333323 6233326 312213 93639".split(" ");

  /** @type {number[]} */
  const value = new Array(110).fill(0);
  RANKS.forEach((ranks, above) => {
    const first = 10 * (above + 1) + Math.max(1, above - 3);
    [...ranks].forEach((rank, before) => {
      value[first + before] = Number(rank);
    });
  });
  const cells = [...value.keys()].filter((cell) => value[cell] > 0);

  /**
   * Counts the discs that a move at `target` would flip in the direction `offset`.
   * @param {number | string} target
   * @param {number[]} board
   * @param {number} player
   * @param {number} offset
   * @returns {number}
   */
  function onedirect(target, board, player, offset) {
    let count = 0;
    let cell = Number(target) + offset;
    for (; board[cell] === -player; cell += offset) count += 1;
    return board[cell] === player ? count : 0;
  }

  /**
   * Counts the discs that a move at `target` would flip in all directions.
   * @param {number | string} target
   * @param {number[]} board
   * @param {number} player
   * @returns {number}
   */
  function alldirect(target, board, player) {
    if (board[Number(target)] !== 0 || !value[Number(target)]) return 0;
    let count = 0;
    for (const offset of OFFSETS) count += onedirect(target, board, player, offset);
    return count;
  }

  /**
   * Picks a random cell, with a probability proportional to its weight. Returns 0 (a pass) if no
   * cell has a positive weight.
   * @param {number[]} candidates
   * @param {(cell: number) => number} weigh
   * @returns {number}
   */
  function draw(candidates, weigh) {
    const weights = candidates.map(weigh);
    let lot = Math.random() * weights.reduce((sum, weight) => sum + weight, 0);
    return candidates.find((_, index) => (lot -= weights[index]) < 0) ?? 0;
  }

  /** @typedef {(board: number[], player: number) => number} Mover */

  /** @type {Mover} */
  function positionRandom(board, player) {
    const legal = cells.filter((cell) => alldirect(cell, board, player) > 0);
    const highest = Math.max(...legal.map((cell) => value[cell]));
    const best = legal.filter((cell) => value[cell] === highest);
    return draw(best, (cell) => alldirect(cell, board, player));
  }

  /** @type {Mover} */
  function greedyRandom(board, player) {
    return draw(cells, (cell) => alldirect(cell, board, player));
  }

  /** @type {Mover} */
  function random(board, player) {
    return draw(cells, (cell) => Math.sign(alldirect(cell, board, player)));
  }

  Object.assign(globalThis, {
    passnum: 0,
    t97value: [...value],
    t97onedirect: onedirect,
    t97alldirect: alldirect,
    t97move: positionRandom,
    t98move: greedyRandom,
    t99move: random,
  });
})();
