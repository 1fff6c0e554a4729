// The routes, which either the server answers, or the engine in this browser.

/** @import { Backend, Request } from "./backend/types.js" */
/** @import { Board, Bot, Checked, Entry, Given, Line, Played, Reply } from "./types.js" */
/** @import { Report, Side, Site, Tested, Value } from "./types.js" */
import * as server from "./backend/server.js";
import { download, settings } from "./backend/settings.js";

export { scriptAddress } from "./backend/settings.js";

/** @type {Promise<Backend>} */
const backend = settings ? import("./backend/browser.js") : Promise.resolve(server);

/**
 * @param {string} path
 * @param {Request} [options]
 */
async function request(path, options) {
  const text = await (await (await backend).send(path, options)).text();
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

/** @type {() => Promise<Site>} */
export const site = async () => ({ isStatic: !!settings, hasRecord: !!settings?.record });

/** @type {() => Promise<{ game: string, boards: Board[] }>} */
export const boards = () => request("boards");

/** @type {() => Promise<{ bots: Bot[] }>} */
export const bots = () => request("bots");

/** @type {(file: File) => Promise<{ fault: string | null, text: string }>} */
export const addBot = (file) =>
  request(`bots/${encodeURIComponent(file.name)}`, { method: "PUT", body: file });

/** @type {Backend["restore"]} */
export const restoreBots = async (players) => (await backend).restore(players);

/** @type {(name: string) => Promise<unknown>} */
export const removeBot = (name) =>
  request(`bots/${encodeURIComponent(name)}`, { method: "DELETE" });

/** @type {(name: string, strong: boolean) => Promise<{ text: string }>} */
export const starter = (name, strong) => post("starter", { name, strong });

/** @type {(bot: string, signal: AbortSignal) => Promise<Tested>} */
export const test = (bot, signal) => post("test", { bot }, signal);

/** @type {(bot: string, signal: AbortSignal) => Promise<Checked>} */
export const check = (bot, signal) => post("check", { bot }, signal);

/** @type {(bot: string, side: Side, line: Given, signal: AbortSignal) => Promise<{ text: string, at: number | null }>} */
export const review = (bot, side, line, signal) => post("review", { bot, side, ...line }, signal);

/** @type {(line: Given, signal?: AbortSignal) => Promise<Line>} */
export const trace = (line, signal) => post("line", line, signal);

/** @type {(text: string, shown: Given) => Promise<Line>} */
export const parse = (text, shown) => post("parse", { text, ...shown });

/** @type {(bot: string, line: Given, signal: AbortSignal) => Promise<Reply>} */
export const move = (bot, line, signal) => post("move", { bot, ...line }, signal);

/** @type {(line: Given, signal: AbortSignal) => Promise<{ values: Value[] }>} */
export const values = (line, signal) => post("values", line, signal);

/** @type {(line: Given, signal: AbortSignal) => Promise<{ positions: Value[][] }>} */
export const graph = (line, signal) => post("graph", line, signal);

/** @type {(entry: Entry, signal: AbortSignal) => Promise<{ id: number }>} */
export const startTournament = (entry, signal) => post("tournaments", entry, signal);

/** @type {(file: Blob, signal: AbortSignal) => Promise<{ id: number }>} */
export const openRecord = (file, signal) =>
  request("records", { method: "POST", body: file, signal });

/** @type {(signal: AbortSignal) => Promise<{ id: number }>} */
export const openPublished = async (signal) =>
  openRecord(await download(settings?.record ?? ""), signal);

/** @type {(id: number, signal: AbortSignal, isBrief?: boolean) => Promise<Report>} */
export const report = (id, signal, isBrief = true) =>
  request(`tournaments/${id}?brief=${isBrief}`, { signal });

/** @type {(id: number) => Promise<unknown>} */
export const stopTournament = (id) => post(`tournaments/${id}/stop`, {});

/** @type {(id: number, from: number, count: number, signal: AbortSignal) => Promise<{ games: Played[] }>} */
export const games = (id, from, count, signal) =>
  request(`tournaments/${id}/games?from=${from}&count=${count}`, { signal });

/** @type {(id: number) => Promise<Blob>} */
export const record = async (id) => (await backend).send(`tournaments/${id}/record`);
