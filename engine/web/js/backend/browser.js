// The engine in this browser. Here a request only finds the instance that is to answer it.

/** @import { Backend, Request } from "./types.js" */
import { Engine } from "./engine.js";
import * as scripts from "./scripts.js";

/** The largest file that opens, in bytes. A module has at most 4 GB. */
const FILE_LIMIT = 256 << 20;
/** How long a report on a running tournament is held back, so that the page may ask in a loop. */
const PULSE_MS = 150;
/** It keeps the tournaments, so it is never ended. It also answers what no other instance does. */
const keeper = new Engine("engine", { isLasting: true });
const loader = new Engine("engine");
const reader = new Engine("engine");
const scriptPlayer = new Engine("engine");
/** The smaller module has all that a game against a stock bot needs. */
const rules = new Engine("play", { isLasting: true });
/** A slow route has an instance of its own, so that it holds up no other and can be ended. */
const instances = new Map([
  ["boards", rules],
  ["bots", rules],
  ["line", rules],
  ["move", new Engine("play")],
  ["values", new Engine("play")],
  ["parse", reader],
  ["pgn", reader],
  ["graph", new Engine("engine")],
  ["study", new Engine("engine")],
  ["games", reader],
  ["test", new Engine("engine")],
  ["check", new Engine("engine")],
  ["review", new Engine("engine")],
]);
/** @type {Map<string, { stop: AbortController, ended: Promise<unknown> }>} by number */
const running = new Map();

/** @type {Backend["send"]} */
export async function send(path, request = {}) {
  const { method = "GET", body = new Blob() } = request;
  const [route, name, action] = path.split("?")[0].split("/").map(decodeURIComponent);

  if (route === "bots" && method === "PUT") return addScript(name, path, request);
  if (route === "bots" && method === "DELETE") {
    scripts.remove(name);
    return new Blob(["{}"]);
  }
  if (["records", "games"].includes(route) && body.size > FILE_LIMIT) {
    throw new Error("the page opens files of at most 256 MB");
  }
  if (route === "move" && scripts.has(JSON.parse(await body.text()).bot)) {
    return scriptPlayer.ask(path, request);
  }
  if (route === "tournaments" && !name) return startTournament(request);

  const tournament = route === "tournaments" && running.get(name);
  if (tournament && action === "stop") {
    tournament.stop.abort();
    await tournament.ended;
  } else if (tournament && !action) {
    await Promise.race([tournament.ended, new Promise((wake) => setTimeout(wake, PULSE_MS))]);
  }
  return (instances.get(route) ?? keeper).ask(path, request);
}

/** @type {Backend["restore"]} */
export async function restore(players) {
  for (const { name, text } of players) scripts.add(name, new Blob([text]));
}

/**
 * @param {string} name
 * @param {string} path
 * @param {Request} request
 */
async function addScript(name, path, request) {
  const answer = await loader.ask(path, request);
  if (JSON.parse(await answer.text()).fault === null) scripts.add(name, request.body ?? new Blob());
  return answer;
}

/**
 * Plays in a new instance, and hands the games to the keeper. It answers once the games begin.
 * They go on until they are stopped, or the request's signal says that nobody is watching.
 * @param {Request} request
 * @returns {Promise<Blob>}
 */
function startTournament(request) {
  const { promise, resolve, reject } = Promise.withResolvers();
  const [player, stop] = [new Engine("engine"), new AbortController()];
  let id = "";
  const signal = AbortSignal.any([stop.signal, request.signal ?? stop.signal]);

  /** @param {string} update */
  async function onGames(update) {
    if (id) return void (await tellKeeper(`tournaments/${id}/games`, update));
    const answer = await tellKeeper("running", update);
    id = String(JSON.parse(await answer.text()).id);
    running.set(id, { stop, ended });
    resolve(answer);
  }

  /** @param {Error} [error] */
  async function finish(error) {
    player.end();
    if (!id) return reject(error);
    const failure = signal.aborted ? undefined : error?.message;
    // This fails only if newer tournaments have pushed it out.
    await tellKeeper(`tournaments/${id}/stop`, JSON.stringify({ failure })).catch(() => {});
    running.delete(id);
  }

  const played = player.ask("tournaments", { ...request, signal }, onGames);
  const ended = played.then(() => finish(), finish);
  return promise;
}

/**
 * @param {string} path
 * @param {string} text
 */
const tellKeeper = (path, text) => keeper.ask(path, { method: "POST", body: new Blob([text]) });
