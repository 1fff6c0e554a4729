// Finds the player that a bot's file defines, and asks the player for moves. The Rust code in
// player.rs calls these functions through the global `__host`.
(() => {
  "use strict";

  /** @type {Record<string, number>} */
  const DISCS = { X: 1, O: -1, "-": 0 };
  const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;
  const COURSE_PLAYER = /^t9[6-9]move$/;

  const FIGURES = ["margin", "depth", "nodes"];
  // Save the built-ins in local names, since a bot's script may overwrite the globals.
  const { eval: evaluate, Error, Function: compile, JSON, Map, Object, Reflect } = globalThis;
  const { Number, Set, String, TypeError } = globalThis;
  /** @type {number[]} */
  const ranks = Reflect.get(globalThis, "t97value");
  const cells = [...ranks.keys()].filter((cell) => ranks[cell] > 0);

  /**
   * The value of each possible player name before the bot's file ran. A name whose value has
   * changed since then was defined by the file.
   * @type {Map<string, Function | undefined>}
   */
  let earlier = new Map();
  let fileName = "";
  /** @type {any} The bot's function that chooses a move. QuickJS gives it a file and a line. */
  let chooser;
  /** @type {(side: number) => (board: number[]) => unknown} */
  let makePlayer;
  /** @type {(board: number[]) => unknown} */
  let nextMove;
  /** @type {() => string[]} */
  let checkGlobals;
  let hasMoved = false;
  /** What the bot has reported of its search for the current move, as words. */
  let thinking = "";
  /** @type {{ exports: any, parent: object } | undefined} Set only for a Node module. */
  let module;

  /**
   * Finds the exported or global function with this name, even if it was declared with `const` or
   * `class`.
   * @param {string} name
   * @returns {Function | undefined}
   */
  function lookUp(name) {
    if (!IDENTIFIER.test(name)) return undefined;
    const exported = module?.exports?.name === name ? module.exports : module?.exports?.[name];
    if (typeof exported === "function") return exported;
    return evaluate(`typeof ${name} === "function" ? ${name} : undefined`);
  }

  /**
   * @param {unknown} value
   * @returns {string}
   */
  function show(value) {
    try {
      return (typeof value === "object" ? JSON.stringify(value) : String(value)).toWellFormed();
    } catch {
      return "an object";
    }
  }

  /**
   * The start of a message about a line of the bot's file. Empty if the line is 0.
   * @param {number} line
   */
  const placeOf = (line) => (line ? `${fileName}, line ${line < 0 ? -line : line}: ` : "");

  /**
   * @param {string} name
   * @param {Function} player
   */
  function adopt(name, player) {
    // A player is either a constructor, `new YourPlayer(side)`, or a function, `t34move(board,
    // side)`. Under any other name, the number of parameters tells which.
    const constructs = name === "YourPlayer" || (!/^t\d+move$/.test(name) && player.length < 2);
    makePlayer = (side) => {
      chooser = player;
      if (!constructs) return (board) => player(board, side);
      const instance = Reflect.construct(player, [side]);
      if (typeof instance.nextMove !== "function") throw new TypeError(`${name} needs nextMove()`);
      chooser = instance.nextMove;
      return (board) => instance.nextMove(board);
    };
  }

  /** @param {unknown} figures */
  function reportThinking(figures) {
    const entries = typeof figures === "object" && figures ? Object.entries(figures) : undefined;
    if (!entries?.every(([name]) => FIGURES.includes(name))) {
      throw new TypeError("report_thinking takes an object with the keys margin, depth and nodes");
    }
    thinking = entries.map(([name, value]) => `${name} ${Number(value ?? NaN)}`).join(" ");
  }

  const host = {
    /** The line of the last `return` that the player began, or 0. `marks.rs` sets this. */
    line: 0,
    /** The line of the last `throw`, or 0. `marks.rs` sets this too. */
    thrownAt: 0,
    /** @type {() => number[]} */
    sampleStack: () => [],

    /**
     * @param {string} name The name of the bot's file.
     * @param {(fileName: string) => () => number[]} makeSampler
     */
    setFile(name, makeSampler) {
      fileName = name;
      host.sampleStack = makeSampler(name);
    },

    /** @param {string} source */
    compiles(source) {
      try {
        return !!compile(source);
      } catch {
        return false;
      }
    },

    placeOfThrow: () => placeOf(host.thrownAt),

    /** The place of the last answer's `return`, or else the head of the bot's function. */
    placeOfAnswer: () =>
      placeOf(host.line || (chooser.fileName === fileName && chooser.lineNumber)),

    /**
     * Adds the few browser globals that bots use, such as `console`, and a seeded `Math.random`.
     * @param {() => number} random
     * @param {(line: string) => void} print
     * @param {(log: (...values: unknown[]) => void) => object} makeConsole
     */
    installGlobals(random, print, makeConsole) {
      /** @type {(...values: unknown[]) => void} */
      const log = (...values) => print(values.map(show).join(" "));
      const console = makeConsole(log);
      const document = { write: log, writeln: log };
      Object.assign(globalThis, { console, document, alert: log, window: globalThis, self: globalThis });
      Object.assign(globalThis, { report_thinking: reportThinking });
      Math.random = random;
    },

    /**
     * Adds the two functions that tell a bot its time, in seconds.
     * @param {() => number} left
     * @param {() => number} increment
     */
    installClock(left, increment) {
      Object.assign(globalThis, { time_left: left, time_increment: increment });
    },

    /**
     * Adds the function that tells a bot whether the most discs win, or the fewest.
     * @param {string} goal
     */
    installGoal(goal) {
      Object.assign(globalThis, { game_goal: () => goal });
    },

    /**
     * Adds Node's `module`, `exports` and `require`, as for a file that another file has required.
     */
    installModuleGlobals() {
      module = { exports: {}, parent: {} };
      /** @param {string} name */
      const require = (name) => {
        // `engine/arena/src/hint.rs` looks for these words.
        throw new Error(`cannot require ${name}`);
      };
      Object.assign(globalThis, { module, exports: module.exports, require });
    },

    /**
     * @param {string} source
     * @param {(fileName: string, source: string) => () => string[]} watchGlobals
     */
    beforeLoading(source, watchGlobals) {
      checkGlobals = watchGlobals(fileName, source);
      const names = new Set(["YourPlayer", ...(source.match(/\bt\d+move\b/g) ?? [])]);
      earlier = new Map([...names].map((name) => [name, lookUp(name)]));
    },

    /**
     * Chooses the file's player. Returns an error message if there is no player, or more than one.
     * @param {string | undefined} wanted
     * @returns {string | undefined}
     */
    findPlayer(wanted) {
      const own = [...earlier.keys()].filter((name) => lookUp(name) !== earlier.get(name));
      const names = [
        wanted ? [wanted] : [],
        own.filter((name) => name === "YourPlayer"),
        own.filter((name) => !COURSE_PLAYER.test(name)),
        own,
      ].find((tier) => tier.length > 0);
      if (!names) return "must define YourPlayer, or a function such as t34move";
      // `engine/arena/src/hint.rs` looks for these words.
      if (names.length > 1) return `defines more than one player: ${names.join(", ")}`;
      const player = lookUp(names[0]);
      if (!player) return `does not define a function ${names[0]}`;
      adopt(names[0], player);
      return undefined;
    },

    /** @param {number} side */
    start(side) {
      nextMove = makePlayer(side);
    },

    /**
     * @param {string} position
     * @param {number} passes
     * @returns {{ kind: string, text: string, thinking: string, remarks: string[] }}
     */
    ask(position, passes) {
      /** @type {number[]} */
      const board = [];
      for (let index = 0; index < cells.length; index += 1) {
        board[cells[index]] = DISCS[position[index]];
      }
      Reflect.set(globalThis, "passnum", passes);
      host.line = host.thrownAt = 0;
      thinking = "";
      const result = nextMove(board);
      const kind = result === undefined && host.line < 0 ? "nothing" : typeof result;
      // Check the globals after the first move, because by then the bot has also created the
      // globals that come from assigning to undeclared variables.
      const remarks = hasMoved ? [] : checkGlobals();
      hasMoved = true;
      return { kind, text: show(result).slice(0, 100).toWellFormed(), thinking, remarks };
    },
  };

  Object.defineProperty(globalThis, "__host", { value: host });
})();
