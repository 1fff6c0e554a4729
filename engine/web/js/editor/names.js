// Validates and generates bots' names. A bot's name is its file name.

/**
 * The allowed names. This is stricter than the engine's rule, so that a downloaded file keeps its
 * name on every operating system.
 */
const PLAIN = /^[\p{L}\p{N}_][\p{L}\p{N}_ .+()-]{0,45}\.(py|js)$/u;

/** @param {string} name */
export function checkName(name) {
  if (!/\.(py|js)$/.test(name)) throw new Error("a bot’s name must end in .py or .js");
  if (!PLAIN.test(name)) throw new Error("the name may have up to 46 letters, digits, - and _");
}

/** @param {string} name */
export const extensionOf = (name) => name.match(/\.[^.]*$/)?.[0] ?? "";

/** @param {string} name */
export const isPython = (name) => /\.py$/i.test(name);

/**
 * @param {string} name
 * @param {string} suffix
 */
export const withSuffix = (name, suffix) => name.replace(/(\.[^.]*)?$/, `-${suffix}$&`);

/**
 * Returns `name` if it is free, and otherwise adds the first free number, as in `mine-2.py`.
 * @param {string} name
 * @param {(name: string) => boolean} isTaken
 */
export function freeName(name, isTaken) {
  let free = name;
  for (let number = 2; isTaken(free); number++) free = withSuffix(name, String(number));
  return free;
}
