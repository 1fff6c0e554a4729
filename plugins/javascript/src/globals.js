// Checks the hex course's naming rule: all teams' files are loaded into one page, so each file's
// globals must begin with its team's prefix.
//
// This script evaluates to a function that must be called before the bot's file is run. That call
// returns a second function, which lists the file's violations of the rule.
/** @type {(fileName: string, source: string) => () => string[]} */
(fileName, source) => {
  "use strict";

  const COURSE = /^(t9[6-9]|passnum$)/;
  /**
   * Finds names declared by `let`, `const` and `class`, which are not properties of the global
   * object.
   */
  const DECLARED = /(?:\b(?:let|const|class)\s+|,\s*(?=[\w$]+\s*=[^=>]))([A-Za-z_$][\w$]*)/g;
  const LITERAL = /^(this|null|true|false)$/;
  const MAX_LISTED = 8;

  // Save the built-ins in local names, since a bot's script may overwrite the globals.
  const { eval: evaluate, Map, Object, Set } = globalThis;
  const [global, missing] = [globalThis, {}];

  /** @param {string} name */
  function valueOf(name) {
    try {
      return LITERAL.test(name) ? missing : evaluate(name);
    } catch {
      return missing;
    }
  }

  /** @param {string[]} names */
  const list = (names) =>
    names.slice(0, MAX_LISTED).join(", ") +
    (names.length > MAX_LISTED ? ` and ${names.length - MAX_LISTED} more` : "");

  const declared = [...new Set([...source.matchAll(DECLARED)].map((match) => match[1]))];
  const existing = () => [...Object.keys(global), ...declared.filter((it) => valueOf(it) !== missing)];
  const given = new Set(existing());
  const fixed = [...given].filter((name) => COURSE.test(name) && name !== "passnum");
  const originals = new Map(fixed.map((name) => [name, valueOf(name)]));
  const team = /^t\d+/.exec(fileName)?.[0] ?? /\b(?!t9[6-9])(t\d+)move\b/.exec(source)?.[1];
  const isOwn = RegExp(`^(YourPlayer$|${team ? `${team}(?!\\d)` : "t\\d"})`);

  return () => {
    const added = [...new Set(existing())].filter((name) => !given.has(name));
    const taken = [
      ...fixed.filter((name) => valueOf(name) !== originals.get(name)),
      ...added.filter((name) => COURSE.test(name)),
    ];
    const strays = added.filter((name) => !isOwn.test(name) && !COURSE.test(name));
    const prefix = team ? `the prefix ${team}` : "your team's prefix, such as t34";
    const remarks = [];
    if (taken.length > 0) remarks.push(`the bot overwrites the course's globals: ${list(taken)}`);
    if (strays.length > 0) {
      remarks.push(`these globals need ${prefix}, or files may clash: ${list(strays)}`);
    }
    return remarks;
  };
};
