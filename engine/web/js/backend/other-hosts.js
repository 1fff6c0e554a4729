// Requests to other hosts, such as a team's homepage. Each has a time limit, and sends no referrer.

const PATIENCE_SECONDS = 20;

export const DOWNLOAD_ADVICE = "Download the file yourself, and drop it on this page";

/**
 * Fetches a file, and passes the response to `read`. Returns `null` if the browser gives the page
 * no response, which it does without saying why.
 * @template T
 * @param {URL} address
 * @param {RequestInit} options
 * @param {(response: Response) => Promise<T>} read
 */
export async function request(address, options, read) {
  const timeout = AbortSignal.timeout(PATIENCE_SECONDS * 1000);
  const signal = AbortSignal.any([timeout, options.signal ?? timeout]);
  try {
    const sent = { ...options, signal, cache: "no-cache", referrerPolicy: "no-referrer" };
    return await read(await fetch(address, /** @type {RequestInit} */ (sent)));
  } catch (cause) {
    options.signal?.throwIfAborted();
    if (timeout.aborted) {
      const late = `${address.host} did not send the file within ${PATIENCE_SECONDS} s`;
      throw new Error(`${late}. Check the address, or try again later`, { cause });
    }
    if (cause instanceof TypeError) return null;
    throw cause;
  }
}

/**
 * Throws if the browser gets no answer at all from `address`, even without asking to read it.
 * @param {URL} address
 * @param {AbortSignal} [signal]
 */
export async function checkReachable(address, signal) {
  if (await request(address, { mode: "no-cors", signal }, async () => true)) return;
  const cause =
    address.protocol === "http:" && location.protocol === "https:"
      ? "this page uses https, so the browser blocks files from http:// addresses"
      : `either ${address.host} cannot be reached, or it lets no other site use its files`;
  throw new Error(`${cause}. ${DOWNLOAD_ADVICE}`);
}
