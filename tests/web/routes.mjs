// Helpers that call the engine's routes from a test, through the page's own `api.js`.

/** Calls the function `name` of `api.js`, adding an abort signal as the last argument. */
export function ask(page, name, ...given) {
  return page.evaluate(
    async ([name, given]) => {
      const api = await import(new URL("js/api.js", location).href);
      return api[name](...given, new AbortController().signal);
    },
    [name, given],
  );
}

/** Adds a script as a bot. Returns the load error, or `null` if the script loads. */
export function addScript(page, name, source) {
  return page.evaluate(
    async ([name, source]) => {
      const api = await import(new URL("js/api.js", location).href);
      return (await api.addBot(new File([source], name))).fault;
    },
    [name, source],
  );
}

/** Waits for a tournament to end, and returns its report. */
export async function finalReport(page, id) {
  for (;;) {
    const report = await ask(page, "report", id);
    if (!report.running) return report;
  }
}

export async function recordOf(page, id) {
  const text = await page.evaluate(async (id) => {
    const api = await import(new URL("js/api.js", location).href);
    return (await api.record(id)).text();
  }, id);
  return gamesIn(text);
}

/** Parses a record, and returns its games sorted by number. */
export function gamesIn(record) {
  const games = record.trim().split("\n").slice(1);
  return games.map((line) => JSON.parse(line)).sort((one, other) => one.number - other.number);
}

/** Plays a tournament, and returns its games. */
export async function play(page, entry) {
  const { id } = await ask(page, "startTournament", entry);
  const { failure } = await finalReport(page, id);
  if (failure) throw new Error(failure);
  return recordOf(page, id);
}
