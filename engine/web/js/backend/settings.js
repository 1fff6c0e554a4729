// What `reversi site` has written into the page.

const content = document.querySelector('meta[name="reversi-site"]')?.getAttribute("content");

/** @type {import("./types.js").SiteSettings | null} `null` under `reversi serve`. */
export const settings = content ? JSON.parse(content) : null;

/** @param {string} name */
export const scriptAddress = (name) => `bots/${encodeURIComponent(name)}`;

/**
 * One of the site's files, or of Pyodide's.
 * @param {string} address
 */
export async function download(address) {
  try {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`the answer is ${response.status}`);
    return await response.blob();
  } catch (cause) {
    const why = cause instanceof TypeError ? "the connection failed" : Object(cause).message;
    throw new Error(`cannot download ${address}: ${why}`, { cause });
  }
}

/** @type {Map<string, Promise<Blob>>} */
const downloads = new Map();

/**
 * The same, for a file that is needed often. After a failure, it tries again.
 * @param {string} address
 */
export function downloadOnce(address) {
  const file = downloads.get(address) ?? download(address);
  downloads.set(address, file);
  file.catch(() => downloads.delete(address));
  return file;
}
