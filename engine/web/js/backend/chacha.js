// The random number generator behind `Math.random` for a bot that plays from its address. It gives
// the same numbers as `ChaCha8Rng` in `plugins/javascript/src/player.rs`, so that a file plays the
// same games here as on QuickJS.
//
// This module has no imports, because the bot's sandbox loads it from a blob.

// Save the built-ins in local names, since a bot's script may overwrite the globals.
const { BigInt, Number, Uint32Array } = globalThis;

/** The words "expand 32-byte k". */
const CONSTANTS = [0x61707865, 0x3320646e, 0x79622d32, 0x6b206574];
const ROUNDS = 8;
/** The index of the word that counts the blocks. */
const COUNTER = 12;
/** The words that each quarter round mixes: first the four columns, and then the diagonals. */
const QUARTERS = [
  [0, 4, 8, 12],
  [1, 5, 9, 13],
  [2, 6, 10, 14],
  [3, 7, 11, 15],
  [0, 5, 10, 15],
  [1, 6, 11, 12],
  [2, 7, 8, 13],
  [3, 4, 9, 14],
];

/** @type {(word: number, bits: number) => number} */
const rotateLeft = (word, bits) => (word << bits) | (word >>> (32 - bits));

/**
 * Expands a seed to a key of eight words with PCG32, as `SeedableRng::seed_from_u64` does.
 * @param {bigint} state
 */
const keyOf = (state) =>
  new Uint32Array(8).map(() => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 11634580027462260723n);
    const word = Number(BigInt.asUintN(32, ((state >> 18n) ^ state) >> 27n));
    return rotateLeft(word, 32 - Number(state >> 59n));
  });

/** @param {Uint32Array} input */
function blockOf(input) {
  const words = input.slice();
  /** @type {(sum: number, term: number, target: number, bits: number) => void} */
  function mix(sum, term, target, bits) {
    words[sum] += words[term];
    words[target] = rotateLeft(words[target] ^ words[sum], bits);
  }
  for (let round = 0; round < ROUNDS; round += 2) {
    for (const [a, b, c, d] of QUARTERS) {
      mix(a, b, d, 16);
      mix(c, d, b, 12);
      mix(a, b, d, 8);
      mix(c, d, b, 7);
    }
  }
  return words.map((word, index) => word + input[index]);
}

/**
 * Returns a function that draws numbers from 0 up to 1, each with 53 random bits.
 * @param {string} seed a whole number of 64 bits
 */
export function seededRandom(seed) {
  const input = Uint32Array.of(...CONSTANTS, ...keyOf(BigInt(seed)), 0, 0, 0, 0);
  let [block, used] = [input, input.length];
  return () => {
    if (used === block.length) {
      [block, used] = [blockOf(input), 0];
      input[COUNTER] += 1;
    }
    const [low, high] = [block[used++], block[used++]];
    return (high * 2 ** 21 + (low >>> 11)) / 2 ** 53;
  };
}
