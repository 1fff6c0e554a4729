// Samples the stack of a running bot. This script evaluates to a function that takes the name of
// the bot's file, and returns the sampler. A sample has the line of each call, from the outermost,
// with 0 for a call in any other file.
/** @type {(fileName: string) => () => number[]} */
(fileName) => {
  "use strict";

  /** QuickJS never lists more calls than this. */
  const MAX_CALLS = 64;
  // Save the built-in in a local name, since a bot's script may overwrite the global.
  const Error = Object(globalThis.Error);
  let count = 0;

  /** @type {(_: Error, calls: { getFileName(): string, getLineNumber(): number }[]) => number[]} */
  const lines = (_, calls) =>
    calls.map((it) => (it.getFileName() === fileName ? it.getLineNumber() : 0)).reverse();

  return () => {
    // QuickJS interrupts a script after a fixed number of jumps and calls. Using up a varying
    // number of them here keeps the samples from always landing on the same part of a loop.
    let jumps = (count += 1) % 97;
    do jumps -= 1;
    while (jumps > 0);

    const { prepareStackTrace, stackTraceLimit } = Error;
    Error.prepareStackTrace = lines;
    Error.stackTraceLimit = MAX_CALLS;
    try {
      return new Error().stack;
    } finally {
      Error.prepareStackTrace = prepareStackTrace;
      Error.stackTraceLimit = stackTraceLimit;
    }
  };
};
