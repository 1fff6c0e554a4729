// The backend under `reversi serve`, which sends each request to the server over HTTP. The secret
// token is part of the page's URL, so a relative path includes the token.

/** @import { Backend } from "./types.js" */
import { ConnectionError, errorOf } from "./errors.js";

/** @type {Backend["send"]} */
export async function send(path, { method, body, isJson, signal } = {}) {
  const headers = isJson ? { "Content-Type": "application/json" } : undefined;
  /** @type {(error: unknown) => never} */
  const connectionFailed = (error) => {
    if (signal?.aborted) throw error;
    throw new ConnectionError("The server does not answer. Is “reversi serve” still running?");
  };
  const response = await fetch(`api/${path}`, { method, headers, body, signal }).catch(
    connectionFailed,
  );
  if (response.ok) return response.blob().catch(connectionFailed);
  const reason = await response.text().catch(connectionFailed);
  throw errorOf(response.status < 500 ? "refused" : "internal", reason);
}
