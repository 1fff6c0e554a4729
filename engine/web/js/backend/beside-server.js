// Under `reversi serve`, plays the games of a bot that is loaded from its address. Only a browser
// can run such a bot, so these requests go to the backend of a static site.

/** @import { BotList } from "../types.js" */
/** @import { Backend } from "./types.js" */
import { isAddress } from "../addresses.js";
import * as browser from "./browser.js";
import { RefusedError } from "./errors.js";
import * as server from "./server.js";

/**
 * The browser's tournaments get negative IDs here, to tell them from the server's.
 * @type {Backend["send"]}
 */
export async function send(path, request) {
  if (path !== "tournaments") {
    return browser.send(path.replace(/^tournaments\/-/, "tournaments/"), request);
  }
  await checkPlayable((await jsonOf(request?.body)).bots);
  const { id } = await jsonOf(await browser.send(path, request));
  return new Blob([JSON.stringify({ id: -id })]);
}

/**
 * Throws unless the browser has each of these bots, just as the server has it.
 * @param {string[]} names
 */
async function checkPlayable(names) {
  /** @type {BotList[]} */
  const lists = await Promise.all([
    server.send("bots").then(jsonOf),
    browser.send("bots").then(jsonOf),
  ]);
  for (const name of names) {
    const [served, own] = lists.map(({ bots }) => bots.find((it) => it.name === name));
    // The manifest may redefine a stock bot, whose description then differs.
    const isSame = own && (own.origin === "dropped" || own.about === served?.about);
    if (!served || isSame) continue;
    const what = served.origin === "dropped" ? "was added elsewhere" : "is from the manifest file";
    throw new RefusedError(
      `${name} ${what}, so only the server can run it, and only the browser can run ` +
        `${names.find(isAddress)}. Choose another bot, or download the file at that address and ` +
        "drop it on this page",
    );
  }
}

/** @param {Blob} [body] */
const jsonOf = async (body) => JSON.parse((await body?.text()) ?? "");
