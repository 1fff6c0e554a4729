// Finds the player that a file defines, and asks it for moves. The plugin calls `__host`.
(() => {
  "use strict";

  /** @type {Record<string, number>} */
  const DISCS = { X: 1, O: -1, "-": 0 };
  const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;
  const COURSE_PLAYER = /^t9[6-9]move$/;

  // Kept here, since a sloppy script may reuse any of these names.
  const { eval: evaluate, Error, JSON, Map, Object, Reflect, Set, String, TypeError } = globalThis;
  /** @type {number[]} */
  const ranks = Reflect.get(globalThis, "t97value");
  const cells = [...ranks.keys()].filter((cell) => ranks[cell] > 0);

  /** @type {Map<string, Function | undefined>} What the file's candidate names meant without it. */
  let earlier = new Map();
  /** @type {(side: number) => (board: number[]) => unknown} */
  let makePlayer;
  /** @type {(board: number[]) => unknown} */
  let nextMove;
  /** @type {() => string[]} */
  let checkGlobals;
  let hasMoved = false;
  /** @type {{ exports: any, parent: object } | undefined} Only a file that needs it has one. */
  let module;

  /**
   * The exported or global function of this name, also if `const` or `class` declared it.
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
   * @param {string} name
   * @param {Function} player
   */
  function adopt(name, player) {
    // Of the two forms, only the constructor takes fewer than two arguments.
    const constructs = name === "YourPlayer" || (!/^t\d+move$/.test(name) && player.length < 2);
    makePlayer = (side) => {
      if (!constructs) return (board) => player(board, side);
      const instance = Reflect.construct(player, [side]);
      if (typeof instance.nextMove !== "function") throw new TypeError(`${name} has no nextMove`);
      return (board) => instance.nextMove(board);
    };
  }

  const host = {
    /**
     * Adds the little of a browser that players use.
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
      Math.random = random;
    },

    /** Adds the names that Node gives to a file which another has required. */
    installModuleGlobals() {
      module = { exports: {}, parent: {} };
      /** @param {string} name */
      const require = (name) => {
        throw new Error(`cannot require ${name}; the option \`include\` loads another script`);
      };
      Object.assign(globalThis, { module, exports: module.exports, require });
    },

    /**
     * @param {string} fileName
     * @param {string} source
     * @param {(fileName: string, source: string) => () => string[]} watchGlobals
     */
    beforeLoading(fileName, source, watchGlobals) {
      checkGlobals = watchGlobals(fileName, source);
      const names = new Set(["YourPlayer", ...(source.match(/\bt\d+move\b/g) ?? [])]);
      earlier = new Map([...names].map((name) => [name, lookUp(name)]));
    },

    /**
     * Chooses the player, or says what the file lacks.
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
      if (!names) return "defines neither YourPlayer nor a function such as t34move";
      if (names.length > 1) return `defines ${names.join(", ")}: choose with the option \`function\``;
      const player = lookUp(names[0]);
      if (!player) return `defines no function ${names[0]}`;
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
     * @returns {{ kind: string, text: string, remarks: string[] }}
     */
    ask(position, passes) {
      /** @type {number[]} */
      const board = [];
      for (let index = 0; index < cells.length; index += 1) {
        board[cells[index]] = DISCS[position[index]];
      }
      Reflect.set(globalThis, "passnum", passes);
      const result = nextMove(board);
      // By the end of its first move, it has also made the globals that it forgot to declare.
      const remarks = hasMoved ? [] : checkGlobals();
      hasMoved = true;
      return { kind: typeof result, text: show(result).slice(0, 100).toWellFormed(), remarks };
    },
  };

  Object.defineProperty(globalThis, "__host", { value: host });
})();
