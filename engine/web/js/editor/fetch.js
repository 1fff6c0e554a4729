// Downloads a bot's source file from a URL.

import * as api from "../api.js";
import { request } from "../backend/other-hosts.js";

/**
 * The largest source file, in bytes. The engine has the same limit, but the page checks first
 * because a browser that is still uploading would not receive the engine's error message.
 */
export const SOURCE_LIMIT = 16 << 20;
export const TOO_LARGE = "the file is larger than 16 MiB";

export const WEB_PAGE = "that is a web page. Give the address of the .py or .js file itself";

/**
 * Parses a URL that the user typed. The URL of a file's page on GitHub becomes the raw file's URL.
 * @param {string} text
 */
export function fileAddress(text) {
  const address = URL.canParse(text) ? new URL(text) : null;
  if (address?.protocol !== "http:" && address?.protocol !== "https:") {
    throw new Error("the address must start with https:// or http://");
  }
  if (address.username || address.password) {
    throw new Error("the address must not contain a user name or a password");
  }
  address.hash = "";
  const isGitHub = /^(www\.)?github\.com$/.test(address.host);
  const page = isGitHub && address.pathname.match(/^(\/[^/]+\/[^/]+)\/(?:blob|raw)(\/.+)/);
  return page ? new URL(`https://raw.githubusercontent.com${page[1]}${page[2]}`) : address;
}

/**
 * The file name at the end of a URL, or `undefined` unless the name ends in .py or .js.
 * @param {URL} address
 */
export function nameIn(address) {
  try {
    return decodeURIComponent(address.pathname).match(/[^/]+\.(py|js)$/)?.[0];
  } catch {
    return undefined;
  }
}

/**
 * Downloads a source file. Returns `null` if the host cannot be reached or sends no CORS headers.
 * @param {URL} address
 * @param {AbortSignal} [signal]
 */
export const fetchSource = (address, signal) =>
  request(address, { signal }, async (response) => {
    const { ok, status, headers } = response;
    if (!ok) throw new Error(`${address.host} gave error ${status}. Check the address`);

    const source = await readAtMost(response, SOURCE_LIMIT);
    const isPage = /^\s*<(!doctype|html|head|body)/i.test(await source.slice(0, 1000).text());
    if (isPage || headers.get("Content-Type")?.startsWith("text/html")) throw new Error(WEB_PAGE);
    return source;
  });

/**
 * Downloads a script that the site's owner has published.
 * @param {string} name
 * @param {AbortSignal} [signal]
 */
export async function fetchScript(name, signal) {
  const source = await fetchSource(new URL(api.scriptAddress(name), location.href), signal);
  if (!source) throw new Error(`cannot download ${name}: the connection failed`);
  return source;
}

/**
 * @param {Response} response
 * @param {number} limit in bytes
 */
async function readAtMost(response, limit) {
  const reader = response.body?.getReader();
  const chunks = [];
  for (let size = 0; size <= limit;) {
    const chunk = (await reader?.read())?.value;
    if (!chunk) return new Blob(chunks);
    chunks.push(chunk);
    size += chunk.length;
  }
  await reader?.cancel();
  throw new Error(TOO_LARGE);
}
