// The page's own `api.js`, called from a test.

/** Calls one of its functions, with a signal as the last argument. */
export function ask(page, name, ...given) {
  return page.evaluate(
    async ([name, given]) => {
      const api = await import(new URL("js/api.js", location).href);
      return api[name](...given, new AbortController().signal);
    },
    [name, given],
  );
}

/** Adds a script, and gives the reason if it does not load. */
export function addScript(page, name, source) {
  return page.evaluate(
    async ([name, source]) => {
      const api = await import(new URL("js/api.js", location).href);
      return (await api.addBot(new File([source], name))).fault;
    },
    [name, source],
  );
}

/** Waits for a tournament to end, and gives its report. */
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

/** A record's games, in the order of their numbers. */
export function gamesIn(record) {
  const games = record.trim().split("\n").slice(1);
  return games.map((line) => JSON.parse(line)).sort((one, other) => one.number - other.number);
}

/** Plays a tournament, and gives its games. */
export async function play(page, entry) {
  const { id } = await ask(page, "startTournament", entry);
  const { failure } = await finalReport(page, id);
  if (failure) throw new Error(failure);
  return recordOf(page, id);
}
