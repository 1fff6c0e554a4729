// A function for each of the engine's routes. Under `reversi serve` the server answers them, and in
// a static site a WebAssembly build of the engine does. That build also plays every game of a bot
// that is loaded from its address.

/** @import { Backend, Request } from "./backend/types.js" */
/** @import { AskAnswer, DiffAnswer, Goals, LongRun, LongRunAnswer, ScriptRequest } from "./types.js" */
/** @import { BoardList, BotList, CheckReport, FileGames, GameList } from "./types.js" */
/** @import { LineDetails, LineRequest, ListedGame, MoveAnswer, MoveValues } from "./types.js" */
/** @import { NewTournament, ReviewAnswer, SideNumber, Standings } from "./types.js" */
/** @import { StudiedPosition, StudyAnswer, TestAnswer, TextAnswer } from "./types.js" */
/** @import { TournamentId, TournamentReport, UploadAnswer } from "./types.js" */
import * as addresses from "./addresses.js";
import { ConnectionError, RefusedError } from "./backend/errors.js";
import * as scripts from "./backend/scripts.js";
import * as server from "./backend/server.js";
import { download, settings } from "./backend/settings.js";
import { sleep } from "./latest-task.js";

export { scriptAddress } from "./backend/settings.js";

/** Whether the engine runs in this browser. If so, reloading the page loses all tournaments. */
export const isStatic = settings !== null;

/**
 * Whether the tournament with this ID is stored in this tab, and not on the server.
 * @param {number} id
 */
export const isInBrowser = (id) => isStatic || id < 0;

/** @type {Promise<Backend>} */
const usualBackend = isStatic ? import("./backend/browser.js") : Promise.resolve(server);

/** @typedef {Request & { needsBrowser?: boolean }} Options */

/** @type {(options?: Options) => Promise<Backend>} */
const backendFor = (options) =>
  options?.needsBrowser && !isStatic ? import("./backend/beside-server.js") : usualBackend;

/** How long to wait before each retry of a request whose connection failed. */
const RETRIES_MS = [200, 800, 2000];
/** The routes that are never retried, because a second request would make a second tournament. */
const UNREPEATABLE = ["tournaments", "records"];

/**
 * Whether a request failed because the connection did, and not because of what the request sent.
 * @param {unknown} error
 */
export const isConnectionError = (error) => error instanceof ConnectionError;

/**
 * Sends a request, and returns the answer's body. If the connection fails, the request is retried.
 * @param {string} path
 * @param {Options} [options]
 */
async function send(path, options) {
  for (const delay of UNREPEATABLE.includes(path) ? [] : RETRIES_MS) {
    try {
      return await (await backendFor(options)).send(path, options);
    } catch (error) {
      if (!isConnectionError(error)) throw error;
      await sleep(delay, options?.signal);
    }
  }
  return (await backendFor(options)).send(path, options);
}

/**
 * @param {string} path
 * @param {Options} [options]
 */
async function request(path, options) {
  const text = await (await send(path, options)).text();
  options?.signal?.throwIfAborted();
  return JSON.parse(text);
}

/**
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} [signal]
 * @param {boolean} [needsBrowser]
 */
function post(path, body, signal, needsBrowser) {
  const json = new Blob([JSON.stringify(body)]);
  return request(path, { method: "POST", body: json, isJson: true, signal, needsBrowser });
}

/**
 * Posts a request that makes `bots` play, once all changes to the list of bots have been made.
 * @param {string} path
 * @param {string[]} bots
 * @param {object} body
 * @param {AbortSignal} signal
 */
async function postGames(path, bots, body, signal) {
  await botsChanged;
  const atAddresses = bots.filter(addresses.isAddress);
  const removed = atAddresses.find((it) => !addresses.list().includes(it));
  if (removed) throw new RefusedError(`${removed} was removed from the bots: choose another bot`);
  return post(path, body, signal, atAddresses.length > 0);
}

/** @type {(signal?: AbortSignal) => Promise<Standings | null>} */
export async function ladder(signal) {
  if (!settings) return request("ladder", { signal });
  return settings.ladder ? JSON.parse(await (await download(settings.ladder)).text()) : null;
}

/** Whether there is a ladder. An unreadable ladder counts, so that its view can show the error. */
export const hasLadder = async () =>
  settings ? !!settings.ladder : ladder().then(Boolean, (error) => !isConnectionError(error));

/** @type {() => Promise<BoardList>} */
export const boards = () => request("boards");

/** @type {() => Promise<BotList>} */
export const bots = () => request("bots");

/** @type {Promise<unknown>} Resolves when every change to the list of bots so far has been made. */
let botsChanged = Promise.resolve();

/**
 * Runs `work`, which changes the list of bots, after all earlier changes. Later moves and
 * tournaments wait for the change, so that they are never played with a bot's old code.
 * @template T
 * @param {() => Promise<T>} work
 */
export function changeBots(work) {
  const done = botsChanged.then(work);
  botsChanged = done.catch(() => {});
  return done;
}

/** @type {(file: File) => Promise<UploadAnswer>} */
export const addBot = (file) =>
  request(`bots/${encodeURIComponent(file.name)}`, { method: "PUT", body: file });

/**
 * Tests that the file at an address loads as a bot.
 * @type {(address: string, signal: AbortSignal) => Promise<UploadAnswer>}
 */
export const tryAddress = (address, signal) =>
  request(`bots/${encodeURIComponent(address)}`, { method: "PUT", signal, needsBrowser: true });

/**
 * Adds a script to the list of bots, without testing that it loads. The browser keeps a copy of a
 * script that goes to the server, for the games against a bot that is loaded from its address.
 * @param {string} name
 * @param {string} text
 */
export async function putBot(name, text) {
  const body = new Blob([text]);
  await send(`bots/${encodeURIComponent(name)}?unchecked=true`, { method: "PUT", body });
  if (!isStatic) scripts.add(name, body);
}

/** @param {string} name */
export async function removeBot(name) {
  await send(`bots/${encodeURIComponent(name)}`, { method: "DELETE" });
  if (!isStatic) scripts.remove(name);
}

/** @type {(name: string, strong: boolean) => Promise<TextAnswer>} */
export const starter = (name, strong) => post("starter", { name, strong });

/** @type {(script: ScriptRequest, signal: AbortSignal) => Promise<TestAnswer>} */
export const test = (script, signal) => post("test", script, signal);

/** @type {(script: ScriptRequest, signal: AbortSignal) => Promise<CheckReport>} */
export const check = (script, signal) => post("check", script, signal);

/** @typedef {LineRequest & { side: SideNumber }} BotGame A game, and the bot's side in it. */

/** @type {(script: ScriptRequest, lost: BotGame, signal: AbortSignal) => Promise<ReviewAnswer>} */
export const review = (script, lost, signal) => post("review", { ...script, ...lost }, signal);

/**
 * @type {(script: ScriptRequest, games: BotGame[], ms: number, signal: AbortSignal) =>
 *   Promise<Goals>}
 */
export const goals = (script, games, ms, signal) => post("goals", { ...script, games, ms }, signal);

/**
 * @type {(script: ScriptRequest, previous: string | undefined, known: LongRun | undefined,
 *   signal: AbortSignal) => Promise<LongRunAnswer>}
 */
export const longRun = (script, previous, known, signal) =>
  post("long-run", { ...script, previous, known }, signal);

/**
 * @type {(script: ScriptRequest, place: number, line: LineRequest, signal: AbortSignal) =>
 *   Promise<AskAnswer>}
 */
export const ask = (script, place, line, signal) =>
  post("ask", { ...script, place, ...line }, signal);

/** @type {(old: string, text: string, signal: AbortSignal) => Promise<DiffAnswer>} */
export const diff = (old, text, signal) => post("diff", { old, new: text }, signal);

/** @type {(line: LineRequest, signal?: AbortSignal) => Promise<LineDetails>} */
export const trace = (line, signal) => post("line", line, signal);

/** @type {(text: string, shown: LineRequest) => Promise<LineDetails>} */
export const parse = (text, shown) => post("parse", { text, ...shown });

/** @type {(bot: string, line: LineRequest, signal: AbortSignal) => Promise<MoveAnswer>} */
export const move = (bot, line, signal) => postGames("move", [bot], { bot, ...line }, signal);

/** @type {(line: LineRequest, signal: AbortSignal) => Promise<MoveValues>} */
export const values = (line, signal) => post("values", line, signal);

/**
 * @type {(line: LineRequest & { opening: number, at: number, known: StudiedPosition[] },
 *   signal: AbortSignal) => Promise<StudyAnswer>}
 */
export const study = (line, signal) => post("study", line, signal);

/** @type {(file: Blob, from: number, count: number, signal: AbortSignal) => Promise<FileGames>} */
export const readGames = (file, from, count, signal) =>
  request(`games?from=${from}&count=${count}`, { method: "POST", body: file, signal });

/**
 * @type {(game: LineRequest & Partial<Record<keyof ListedGame, unknown>>) => Promise<TextAnswer>}
 */
export const pgn = (game) => post("pgn", game);

/** @type {(entry: NewTournament, signal: AbortSignal) => Promise<TournamentId>} */
export const startTournament = (entry, signal) =>
  postGames("tournaments", entry.bots, entry, signal);

/** @type {(file: Blob, signal: AbortSignal) => Promise<TournamentId>} */
export const openRecord = (file, signal) =>
  request("records", { method: "POST", body: file, signal });

/** @type {(signal: AbortSignal) => Promise<TournamentId>} */
export const openPublished = async (signal) =>
  openRecord(await download(settings?.record ?? ""), signal);

/** @type {(id: number, signal: AbortSignal, isBrief?: boolean) => Promise<TournamentReport>} */
export const report = (id, signal, isBrief = true) =>
  request(`tournaments/${id}?brief=${isBrief}`, { signal, needsBrowser: isInBrowser(id) });

/** @type {(id: number) => Promise<unknown>} */
export const stopTournament = (id) =>
  post(`tournaments/${id}/stop`, {}, undefined, isInBrowser(id));

/** @type {(id: number, from: number, count: number, signal: AbortSignal) => Promise<GameList>} */
export const games = (id, from, count, signal) =>
  request(`tournaments/${id}/games?from=${from}&count=${count}`, {
    signal,
    needsBrowser: isInBrowser(id),
  });

/** @type {(id: number) => Promise<Blob>} */
export const record = (id) => send(`tournaments/${id}/record`, { needsBrowser: isInBrowser(id) });

/**
 * A range of a record's bytes. Only the server has this route.
 * @type {(id: number, offset: number, length: number) => Promise<Blob>}
 */
export const recordPart = (id, offset, length) =>
  send(`tournaments/${id}/record?offset=${offset}&length=${length}`);
