// The web worker that plays one game for a bot that is loaded from its address. It does in the
// browser's own JavaScript engine what `plugins/javascript/src/player.rs` does in QuickJS, with the
// same scripts for the course's helpers, for `console` and for finding the player.
//
// This file is a classic script, because only `importScripts` may run a file without CORS headers.
// It declares no globals, since the bot's file shares the global scope. The first message brings a
// message port, on which the requests of `engine/browser/src/script.rs` then arrive.

onmessage = async ({ data, ports: [port] }) => {
  /** @type {import("./types.js").AddressStart} */
  const start = data;
  const [address, courseSource, hostSource, consoleSource] = start.arguments;
  // Save the built-ins in local names, since a bot's script may overwrite the globals.
  const { eval: evaluate, Error, JSON, Number, String, importScripts } = Object(globalThis);

  /** @param {Blob} file */
  const importFile = (file) =>
    import(URL.createObjectURL(new Blob([file], { type: "text/javascript" })));
  /** @type {[typeof import("./progress.js"), typeof import("./chacha.js")]} */
  const [{ Progress }, { seededRandom }] = await Promise.all([
    importFile(start.progress),
    importFile(start.chacha),
  ]);
  const progress = new Progress((message) => port.postMessage(message));
  let random = seededRandom("0");
  /** The seconds for the current move. Before the first move, they are the same as on QuickJS. */
  let time = { limit: 5, increment: 0 };
  const { max } = Math;
  const timeLeft = () => max(0, time.limit - progress.elapsedMs / 1000);

  evaluate(courseSource);
  evaluate(hostSource);
  const { __host: host, t97value } = Object(globalThis);
  const ranks = [...t97value];

  /**
   * Runs the bot's file. An empty answer says that the browser would not run it.
   * @param {string} goal
   */
  function load(goal) {
    // A bot needs neither of these functions. With a worker, it could think on its opponent's time.
    // `self` is redefined so that the host can assign to it.
    for (const name of ["Worker", "importScripts", "self"]) {
      Object.defineProperty(globalThis, name, { value: undefined, writable: true });
    }
    /** @param {string} line */
    const print = (line) => progress.print(`${line}\n`);
    host.installGlobals(() => random(), print, evaluate(consoleSource));
    host.installClock(timeLeft, () => time.increment);
    host.installGoal(goal);
    if (start.isModule) host.installModuleGlobals();
    host.beforeLoading(possiblePlayers(), () => () => []);
    try {
      importScripts(address);
    } catch {
      return "";
    }
    const lack = host.findPlayer();
    return lack ? `?the file ${lack}` : "=";
  }

  /**
   * The host looks for players' names in a file's source, because nothing lists the names that were
   * declared with `const`. The source is hidden here, so a list of all teams' names stands in.
   */
  function possiblePlayers() {
    const teams = Array.from({ length: 1000 }, (_, team) =>
      team < 100 ? [team, `0${team}`] : team,
    );
    const numbers = [...teams.flat(), ...(address.match(/\d+/g) ?? [])];
    return numbers.map((team) => `t${team}move`).join(" ");
  }

  /**
   * Returns the bot's move and its figures, or else a description of what the bot returned.
   * @param {string} position
   * @param {boolean} hasOpponentPassed
   */
  function move(position, hasOpponentPassed) {
    const { kind, text, thinking } = host.ask(position, Number(hasOpponentPassed));
    const name = kind === "number" || kind === "string" ? text.trim() : "";
    if (name === "0") return `pass\t${thinking}`;
    if (/^\d\d$/.test(name) && ranks[name] > 0) return `${name}\t${thinking}`;
    return `the bot returned ${kind === "string" ? JSON.stringify(text) : text}, not a cell number`;
  }

  /** @param {string} request */
  function answerTo(request) {
    const [command, ...words] = request.split(" ");
    if (command === "load") return load(words[0]);
    if (command === "move") {
      const [passed, limit, increment, position] = words;
      time = { limit: Number(limit), increment: Number(increment) };
      return `=${move(position, passed === "true")}`;
    }
    const [seed, side] = words;
    random = seededRandom(seed);
    host.start(side === "0" ? 1 : -1);
    return "=";
  }

  port.onmessage = ({ data: { request } }) => {
    progress.begin();
    try {
      progress.finish({ answer: answerTo(request) });
    } catch (error) {
      const prefix = error instanceof Error ? "" : "the bot threw ";
      progress.finish({ answer: `?${prefix}${String(error)}` });
    }
  };
};
