// The names of players, which are those of their files.

/** Narrower than the engine's rule, so that a download keeps its name on any system. */
const PLAIN = /^[\p{L}\p{N}_][\p{L}\p{N}_ .+()-]{0,45}\.(py|js)$/u;

/** @param {string} name */
export function checkName(name) {
  if (!/\.(py|js)$/.test(name)) throw new Error("a player’s name ends in .py or .js");
  if (!PLAIN.test(name)) throw new Error("use letters, digits, - and _ for a name, and at most 46");
}

/** @param {string} name */
export const extensionOf = (name) => name.match(/\.[^.]*$/)?.[0] ?? "";

/**
 * @param {string} name
 * @param {string} suffix
 */
export const withSuffix = (name, suffix) => name.replace(/(\.[^.]*)?$/, `-${suffix}$&`);

/**
 * The name, with a number if it needs one.
 * @param {string} name
 * @param {(name: string) => boolean} isTaken
 */
export function freeName(name, isTaken) {
  let free = name;
  for (let number = 2; isTaken(free); number++) free = withSuffix(name, String(number));
  return free;
}
