// The engine behind `reversi serve`. The page's own address holds the token, so relative paths
// carry it.

/** @import { Backend } from "./types.js" */
import { Refusal } from "./refusal.js";

/** @type {Backend["send"]} */
export async function send(path, { method, body, isJson, signal } = {}) {
  const headers = isJson ? { "Content-Type": "application/json" } : undefined;
  /** @type {(error: unknown) => never} */
  const cutOff = (error) => {
    if (signal?.aborted) throw error;
    throw new Error("The server does not answer. Is “reversi serve” still running?");
  };
  const response = await fetch(`api/${path}`, { method, headers, body, signal }).catch(cutOff);
  if (response.ok) return response.blob().catch(cutOff);
  const reason = await response.text().catch(cutOff);
  throw response.status < 500 ? new Refusal(reason) : new Error(reason);
}

/**
 * The server forgets its dropped files when it ends, so it is sent those that it lacks.
 * @type {Backend["restore"]}
 */
export async function restore(players) {
  /** @type {{ bots: { name: string }[] }} */
  const { bots } = JSON.parse(await (await send("bots")).text());
  const lacking = players.filter(({ name }) => !bots.some((bot) => bot.name === name));
  await Promise.allSettled(
    lacking.map(({ name, text }) =>
      send(`bots/${encodeURIComponent(name)}`, { method: "PUT", body: new Blob([text]) }),
    ),
  );
}
