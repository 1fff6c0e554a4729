// Runs the script that the first argument names, with the functions that CodinGame gives a script.
// This text is passed in a command, where Windows allows no backslash.

{
  const { readSync } = require("node:fs");
  const NEWLINE = 10;

  /** Reads a line from standard input, or returns null at the end of the input. */
  const readline = () => {
    const bytes = [];
    const next = Buffer.alloc(1);
    while (readSync(0, next) === 1) {
      if (next[0] === NEWLINE) return Buffer.from(bytes).toString();
      bytes.push(next[0]);
    }
    return null;
  };

  Object.assign(globalThis, { readline, print: console.log, printErr: console.error });
  require("node:module").runMain(require("node:path").resolve(process.argv[1]));
}
