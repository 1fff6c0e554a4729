// A function for each of the engine's routes. Under `reversi serve` the server answers them, and in
// a static site a WebAssembly build of the engine does.

/** @import { Backend, Request } from "./backend/types.js" */
/** @import { AskAnswer, DiffAnswer, Goals, LongRun, LongRunAnswer, ScriptRequest } from "./types.js" */
/** @import { BoardList, BotList, CheckReport, FileGames, GameList } from "./types.js" */
/** @import { LineDetails, LineRequest, ListedGame, MoveAnswer, MoveValues } from "./types.js" */
/** @import { NewTournament, ReviewAnswer, SideNumber, Standings } from "./types.js" */
/** @import { StudiedPosition, StudyAnswer, TestAnswer, TextAnswer } from "./types.js" */
/** @import { TournamentId, TournamentReport, UploadAnswer } from "./types.js" */
import { ConnectionError } from "./backend/errors.js";
import * as server from "./backend/server.js";
import { download, settings } from "./backend/settings.js";
import { sleep } from "./latest-task.js";

export { scriptAddress } from "./backend/settings.js";

/** Whether the engine runs in this browser. If so, reloading the page loses all tournaments. */
export const isStatic = settings !== null;

/** @type {Promise<Backend>} */
const backend = isStatic ? import("./backend/browser.js") : Promise.resolve(server);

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
 * @param {Request} [options]
 */
async function send(path, options) {
  for (const delay of UNREPEATABLE.includes(path) ? [] : RETRIES_MS) {
    try {
      return await (await backend).send(path, options);
    } catch (error) {
      if (!isConnectionError(error)) throw error;
      await sleep(delay, options?.signal);
    }
  }
  return (await backend).send(path, options);
}

/**
 * @param {string} path
 * @param {Request} [options]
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
 */
function post(path, body, signal) {
  const json = new Blob([JSON.stringify(body)]);
  return request(path, { method: "POST", body: json, isJson: true, signal });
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
 * Adds a script to the list of bots, without testing that it loads.
 * @type {(name: string, text: string) => Promise<unknown>}
 */
export const putBot = (name, text) =>
  send(`bots/${encodeURIComponent(name)}?unchecked=true`, {
    method: "PUT",
    body: new Blob([text]),
  });

/** @type {(name: string) => Promise<unknown>} */
export const removeBot = (name) =>
  request(`bots/${encodeURIComponent(name)}`, { method: "DELETE" });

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
export const move = (bot, line, signal) =>
  botsChanged.then(() => post("move", { bot, ...line }, signal));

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
  botsChanged.then(() => post("tournaments", entry, signal));

/** @type {(file: Blob, signal: AbortSignal) => Promise<TournamentId>} */
export const openRecord = (file, signal) =>
  request("records", { method: "POST", body: file, signal });

/** @type {(signal: AbortSignal) => Promise<TournamentId>} */
export const openPublished = async (signal) =>
  openRecord(await download(settings?.record ?? ""), signal);

/** @type {(id: number, signal: AbortSignal, isBrief?: boolean) => Promise<TournamentReport>} */
export const report = (id, signal, isBrief = true) =>
  request(`tournaments/${id}?brief=${isBrief}`, { signal });

/** @type {(id: number) => Promise<unknown>} */
export const stopTournament = (id) => post(`tournaments/${id}/stop`, {});

/** @type {(id: number, from: number, count: number, signal: AbortSignal) => Promise<GameList>} */
export const games = (id, from, count, signal) =>
  request(`tournaments/${id}/games?from=${from}&count=${count}`, { signal });

/** @type {(id: number) => Promise<Blob>} */
export const record = (id) => send(`tournaments/${id}/record`);

/**
 * A range of a record's bytes. Only the server has this route.
 * @type {(id: number, offset: number, length: number) => Promise<Blob>}
 */
export const recordPart = (id, offset, length) =>
  send(`tournaments/${id}/record?offset=${offset}&length=${length}`);
