// A polyfill of the browser's `console`. This script evaluates to a function that takes a `print`
// function and returns the console object.
/** @param {(...values: unknown[]) => void} print */
(print) => {
  "use strict";

  // Save the built-ins in local names, since a bot's script may overwrite the globals.
  const { Date, Map, Object } = globalThis;
  /** @type {Map<string, number>} */
  const counts = new Map();
  /** @type {Map<string, number>} The start time of each running timer. */
  const timers = new Map();
  /** @type {string[]} One entry for each open `console.group`. Each indents by two spaces. */
  const indent = [];

  /** @type {(...values: unknown[]) => void} */
  const log = (...values) => print(...indent, ...values);
  const ignore = () => {};

  /** @param {unknown[]} label */
  function group(...label) {
    if (label.length > 0) log(...label);
    indent.push(" ");
  }

  /** @type {(label?: string, ...values: unknown[]) => void} */
  function timeLog(label = "default", ...values) {
    const began = timers.get(label);
    if (began === undefined) log(`Timer '${label}' does not exist`);
    else log(`${label}: ${Date.now() - began} ms`, ...values);
  }

  return {
    ...{ log, debug: log, info: log, warn: log, error: log, trace: log, dir: log, dirxml: log },
    ...{ clear: ignore, profile: ignore, profileEnd: ignore, timeStamp: ignore },
    group,
    groupCollapsed: group,
    groupEnd() {
      indent.pop();
    },
    /** @type {(condition?: unknown, ...values: unknown[]) => void} */
    assert(condition, ...values) {
      if (!condition) log(values.length > 0 ? "Assertion failed:" : "Assertion failed", ...values);
    },
    count(label = "default") {
      counts.set(label, (counts.get(label) ?? 0) + 1);
      log(`${label}: ${counts.get(label)}`);
    },
    countReset(label = "default") {
      counts.delete(label);
    },
    /** @param {unknown} rows */
    table(rows) {
      if (typeof rows !== "object" || rows === null) log(rows);
      else for (const [key, row] of Object.entries(rows)) log(`${key}:`, row);
    },
    time(label = "default") {
      if (!timers.has(label)) timers.set(label, Date.now());
    },
    timeLog,
    timeEnd(label = "default") {
      timeLog(label);
      timers.delete(label);
    },
  };
};
