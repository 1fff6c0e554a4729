// The backend of a static site, where the engine runs in the browser as WebAssembly. This module
// passes each request to the right one of several instances of the engine.

/** @import { Backend, Request } from "./types.js" */
import { isAddress } from "../addresses.js";
import { sleep } from "../latest-task.js";
import { Engine } from "./engine.js";
import * as scripts from "./scripts.js";

/** The largest file that the page opens, in bytes. WebAssembly has at most 4 GB of memory. */
const FILE_LIMIT = 256 << 20;
/** How long each report on a running tournament is delayed, so that the page can poll in a loop. */
const REPORT_DELAY_MS = 150;
/** The instance that stores the tournaments. It also answers the routes not in `instances`. */
const tournamentStore = new Engine("engine", { isPersistent: true });
const scriptLoader = new Engine("engine");
const gameReader = new Engine("engine");
const scriptRunner = new Engine("engine");
const tester = new Engine("engine");
const reviewer = new Engine("engine");
/** Uses the smaller module, play.wasm, which has all that a game against a stock bot needs. */
const rules = new Engine("play", { isPersistent: true });
/**
 * The instance that answers each route. A slow route shares its instance only with routes that
 * are used one after another, so that it delays no other route, and so that a request can be cancelled by terminating the instance.
 */
const instances = new Map([
  ["boards", rules],
  ["bots", rules],
  ["line", rules],
  ["move", new Engine("play")],
  ["values", new Engine("play")],
  ["parse", gameReader],
  ["pgn", gameReader],
  ["study", new Engine("engine")],
  ["games", gameReader],
  ["diff", gameReader],
  ["test", tester],
  ["check", tester],
  ["long-run", tester],
  ["ask", new Engine("engine")],
  ["goals", reviewer],
  ["review", reviewer],
]);
/**
 * The running tournaments, by ID.
 * @type {Map<string, { stop: AbortController, ended: Promise<unknown> }>}
 */
const running = new Map();

/** @type {Backend["send"]} */
export async function send(path, request = {}) {
  const { method = "GET", body = new Blob() } = request;
  const [route, name, action] = path.split("?")[0].split("/").map(decodeURIComponent);

  if (route === "bots" && isAddress(name)) return scriptLoader.ask(path, request);
  if (route === "bots" && method === "PUT") return addScript(name, path, request);
  if (route === "bots" && method === "DELETE") {
    scripts.remove(name);
    return new Blob(["{}"]);
  }
  if (["records", "games"].includes(route) && body.size > FILE_LIMIT) {
    throw new Error("the file is too large: the page opens files of at most 256 MB");
  }
  if (route === "move") {
    const { bot } = JSON.parse(await body.text());
    if (scripts.has(bot) || isAddress(bot)) return scriptRunner.ask(path, request);
  }
  if (route === "tournaments" && !name) return startTournament(request);

  const tournament = route === "tournaments" && running.get(name);
  if (tournament && action === "stop") {
    tournament.stop.abort();
    await tournament.ended;
  } else if (tournament && !action) {
    await Promise.race([tournament.ended, sleep(REPORT_DELAY_MS)]);
  }
  return (instances.get(route) ?? tournamentStore).ask(path, request);
}

/**
 * Adds an uploaded script to the list of bots. Unless the script is unchecked, it must load first.
 * @param {string} name
 * @param {string} path
 * @param {Request} request
 */
async function addScript(name, path, request) {
  const answer = path.endsWith("?unchecked=true")
    ? new Blob([JSON.stringify({ fault: null })])
    : await scriptLoader.ask(path, request);
  if (JSON.parse(await answer.text()).fault === null) scripts.add(name, request.body ?? new Blob());
  return answer;
}

/**
 * Plays a tournament in a new instance, and passes its games to `tournamentStore`. The promise
 * resolves with the tournament's ID as soon as the games begin. The route `stop` ends the games
 * early, and so does aborting the request's signal.
 * @param {Request} request
 * @returns {Promise<Blob>}
 */
function startTournament(request) {
  const { promise, resolve, reject } = Promise.withResolvers();
  const [instance, stop] = [new Engine("engine"), new AbortController()];
  let id = "";
  const signal = AbortSignal.any([stop.signal, request.signal ?? stop.signal]);

  /** @param {string} update */
  async function onGames(update) {
    if (id) return void (await postToStore(`tournaments/${id}/games`, update));
    const answer = await postToStore("running", update);
    id = String(JSON.parse(await answer.text()).id);
    running.set(id, { stop, ended });
    resolve(answer);
  }

  /** @param {Error} [error] */
  async function finish(error) {
    instance.end();
    if (!id) return reject(error);
    const failure = signal.aborted ? undefined : error?.message;
    // This request fails only if the tournament was deleted to make room for newer ones.
    await postToStore(`tournaments/${id}/stop`, JSON.stringify({ failure })).catch(() => {});
    running.delete(id);
  }

  const played = instance.ask("tournaments", { ...request, signal }, onGames);
  const ended = played.then(() => finish(), finish);
  return promise;
}

/**
 * @param {string} path
 * @param {string} text
 */
const postToStore = (path, text) =>
  tournamentStore.ask(path, { method: "POST", body: new Blob([text]) });
