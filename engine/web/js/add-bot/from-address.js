// Adds the bot at an address that the user has typed. If the host lets the page read the file, the
// file becomes one of the user's bots. Otherwise a JavaScript file plays from its address.

/** @import { LazyEditor } from "../editor/lazy.js" */
/** @import { OwnBots } from "../editor/own-bots.js" */
/** @import { Roster } from "../roster.js" */
import * as addresses from "../addresses.js";
import * as api from "../api.js";
import { DOWNLOAD_ADVICE, checkReachable } from "../backend/other-hosts.js";
import { WEB_PAGE, fetchSource, nameIn } from "../editor/fetch.js";
import { freeName, isPython } from "../editor/names.js";
import { notify } from "../notices.js";

/** @typedef {{ editor: LazyEditor, ownBots: OwnBots, roster: Roster }} Bots */

/**
 * Returns the name under which the bot plays, or `null` if a notice has said why it cannot play.
 * @param {URL} address
 * @param {Bots} bots
 * @param {AbortSignal} signal
 */
export async function addFromAddress(address, { editor, ownBots, roster }, signal) {
  const source = await fetchSource(address, signal);
  if (!source) return addUnread(address, roster, signal);

  const guess = /^def /m.test(await source.text()) ? "fetched.py" : "fetched.js";
  const name = freeName(nameIn(address) ?? guess, ownBots.isTaken);
  const upload = await editor.addFile(new File([source], name));
  return upload?.fault === null ? name : null;
}

/**
 * Adds a file that the page may not read, once it has loaded from its address.
 * @param {URL} address
 * @param {Roster} roster
 * @param {AbortSignal} signal
 */
async function addUnread(address, roster, signal) {
  const { host, href, pathname } = address;
  await checkReachable(address, signal);
  if (isPython(pathname)) {
    throw new Error(
      `${host} does not let other sites read its files (CORS), and only a JavaScript file can ` +
        `play without being read. ${DOWNLOAD_ADVICE}`,
    );
  }
  const { fault } = await api.tryAddress(href, signal);
  if (fault !== null) throw new Error(/(\/|\.html?)$/i.test(pathname) ? WEB_PAGE : fault);

  const isSaved = addresses.add(href);
  await roster.refresh();
  notify(href, `${href} was added to the bots. It plays Hex. Its errors have no line numbers.`);
  if (!isSaved) {
    const text = "Browser storage is full or blocked, so the address is lost when this tab closes.";
    notify("storage", text, { bad: true });
  }
  return href;
}
