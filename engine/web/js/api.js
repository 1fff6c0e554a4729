// The server's routes. The page's own address holds the token, so relative paths carry it.

/** @import { Board, Bot, Entry, Given, Line, Played, Reply, Report, Value } from "./types.js" */

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function request(path, options) {
  const response = await fetch(`api/${path}`, options).catch((error) => {
    if (options?.signal?.aborted) throw error;
    throw new Error("The server does not answer. Is “reversi serve” still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/**
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
function post(path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(body), signal });
}

/** @type {() => Promise<{ game: string, boards: Board[] }>} */
export const boards = () => request("boards");

/** @type {() => Promise<{ bots: Bot[] }>} */
export const bots = () => request("bots");

/** @type {(file: File) => Promise<{ fault: string | null }>} */
export const addBot = (file) =>
  request(`bots/${encodeURIComponent(file.name)}`, { method: "PUT", body: file });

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

/** @type {(file: File, signal: AbortSignal) => Promise<{ id: number }>} */
export const openRecord = (file, signal) =>
  request("records", { method: "POST", body: file, signal });

/** @type {(id: number, signal: AbortSignal) => Promise<Report>} */
export const report = (id, signal) => request(`tournaments/${id}?brief=true`, { signal });

/** @type {(id: number) => Promise<unknown>} */
export const stopTournament = (id) => post(`tournaments/${id}/stop`, {});

/** @type {(id: number, from: number, count: number, signal: AbortSignal) => Promise<{ games: Played[] }>} */
export const games = (id, from, count, signal) =>
  request(`tournaments/${id}/games?from=${from}&count=${count}`, { signal });

/** @type {(id: number) => string} */
export const recordAddress = (id) => `api/tournaments/${id}/record`;
