// What the hex course's random players offer to every submission.
//
// The names are plain properties of the global object, so a file may declare them again in any way.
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
   * How many discs would turn in one direction.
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
   * How many discs would turn in all.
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
   * One of the cells, as likely as its weight, or 0 if there is none.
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
