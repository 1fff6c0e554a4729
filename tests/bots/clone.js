// A test bot that checks the engine's `structuredClone` when it loads. Node passes the same checks.
/* global console, structuredClone */
const board = [];
board[11] = 1;
const bytes = new Int8Array([1, 2, 3]);
const original = {
  board,
  map: new Map([[board, new Set([board])]]),
  bytes,
  tail: bytes.subarray(1),
  date: new Date(5),
  error: new RangeError("far"),
  node: new (class Node {
    depth = 2n;
  })(),
};
original.self = original;
const copy = structuredClone(original);
copy.bytes[1] = 9;

function refusal(value) {
  try {
    structuredClone(value);
  } catch (error) {
    return error.name;
  }
}

const checks = {
  holes: copy.board !== board && copy.board.length === 12 && Object.keys(copy.board) == "11",
  cycles: copy.self === copy,
  sharing: copy.map.get(copy.board).has(copy.board),
  buffers: copy.tail[0] === 9 && bytes[1] === 2,
  dates: copy.date.getTime() === 5,
  errors: copy.error instanceof RangeError && copy.error.message === "far",
  instances: copy.node.constructor === Object && copy.node.depth === 2n,
  functions: refusal({ refusal }) === "DataCloneError",
};
for (const [name, holds] of Object.entries(checks)) if (!holds) throw name;
console.log("cloned");

globalThis.t1move = (board, side) => globalThis.t99move(board, side);
