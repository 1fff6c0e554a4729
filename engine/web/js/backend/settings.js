// The settings that `reversi site` writes into the page, and downloads of a static site's files.

import { ConnectionError } from "./errors.js";

const ANSWER_TIMEOUT_MS = 60_000;

const content = document.querySelector('meta[name="reversi-site"]')?.getAttribute("content");

/** @type {import("./types.js").SiteSettings | null} `null` under `reversi serve`. */
export const settings = content ? JSON.parse(content) : null;

/** @param {string} name */
export const scriptAddress = (name) => `bots/${encodeURIComponent(name)}`;

/**
 * Downloads one of the site's files, or one of Pyodide's. The download may be slow, but it fails if
 * the host does not begin to answer.
 * @param {string} address
 */
export async function download(address) {
  /** @type {(cause: unknown) => never} */
  const connectionFailed = (cause) => {
    throw new ConnectionError(`cannot download ${address}: the connection failed`, { cause });
  };
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), ANSWER_TIMEOUT_MS);
  const response = await fetch(address, { signal: silence.signal })
    .catch(connectionFailed)
    .finally(() => clearTimeout(timer));
  if (response.ok) return response.blob().catch(connectionFailed);
  throw new Error(
    `cannot download ${address}: the server answered with HTTP status ${response.status}`,
  );
}

/** @type {Map<string, Promise<Blob>>} */
const downloads = new Map();

/**
 * Downloads a file, and caches it for later calls. A failed download is not cached.
 * @param {string} address
 */
export function downloadOnce(address) {
  const file = downloads.get(address) ?? download(address);
  downloads.set(address, file);
  file.catch(() => downloads.delete(address));
  return file;
}
