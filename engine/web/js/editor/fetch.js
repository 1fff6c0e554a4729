// Downloads a bot's source file from a URL.

import * as api from "../api.js";

/**
 * The largest source file, in bytes. The engine has the same limit, but the page checks first
 * because a browser that is still uploading would not receive the engine's error message.
 */
export const SOURCE_LIMIT = 16 << 20;
export const TOO_LARGE = "the file is larger than 16 MiB";

const DOWNLOAD_ADVICE = "Download the file yourself, and drop it on this page";

/**
 * Parses a URL that the user typed. The URL of a file's page on GitHub becomes the raw file's URL.
 * @param {string} text
 */
export function fileAddress(text) {
  const address = URL.canParse(text) ? new URL(text) : null;
  if (address?.protocol !== "http:" && address?.protocol !== "https:") {
    throw new Error("the address must start with https:// or http://");
  }
  const isGitHub = /^(www\.)?github\.com$/.test(address.host);
  const page = isGitHub && address.pathname.match(/^(\/[^/]+\/[^/]+)\/(?:blob|raw)(\/.+)/);
  return page ? new URL(`https://raw.githubusercontent.com${page[1]}${page[2]}`) : address;
}

/**
 * The file name at the end of a URL, or `undefined` unless the name ends in .py or .js.
 * @param {string} text
 */
export function nameIn(text) {
  try {
    return decodeURIComponent(fileAddress(text).pathname).match(/[^/]+\.(py|js)$/)?.[0];
  } catch {
    return undefined;
  }
}

/**
 * @param {URL} address
 * @param {AbortSignal} [signal]
 */
export async function fetchSource(address, signal) {
  const { host } = address;
  /** @type {RequestInit} */
  const options = { signal, cache: "no-cache", referrerPolicy: "no-referrer" };
  const response = await fetch(address, options).catch((cause) => {
    throw new Error(`${likelyCause(address)}. ${DOWNLOAD_ADVICE}`, { cause });
  });
  if (!response.ok) throw new Error(`${host} gave error ${response.status}. Check the address`);

  const source = await readAtMost(response, SOURCE_LIMIT);
  const isPage = /^\s*<(!doctype|html|head|body)/i.test(await source.slice(0, 1000).text());
  if (isPage || response.headers.get("Content-Type")?.startsWith("text/html")) {
    throw new Error("that is a web page. Give the address of the .py or .js file itself");
  }
  return source;
}

/**
 * Downloads a script that the site's owner has published.
 * @param {string} name
 * @param {AbortSignal} [signal]
 */
export const fetchScript = (name, signal) =>
  fetchSource(new URL(api.scriptAddress(name), location.href), signal);

/**
 * Guesses why a download failed, since the browser does not tell the page the reason.
 * @param {URL} address
 */
function likelyCause({ protocol, host }) {
  return protocol === "http:" && location.protocol === "https:"
    ? "This page uses https, so the browser does not let it download from an http:// address"
    : `Either ${host} cannot be reached, or it does not let other sites read its files (CORS)`;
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
