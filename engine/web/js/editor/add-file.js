// Stores a file that the user has dropped, chosen or fetched as one of their bots.

/** @import { Roster } from "../roster.js" */
/** @import { UploadAnswer } from "../types.js" */
/** @import { OwnBots } from "./own-bots.js" */
import { boardName, message, sentence } from "../format.js";
import { notify } from "../notices.js";
import { SOURCE_LIMIT, TOO_LARGE } from "./fetch.js";
import { lastOpened } from "./storage.js";
import * as versions from "./versions.js";

export const UNSAVED =
  "Browser storage is full or blocked. Download the bot before closing this tab.";

/**
 * Stores a file even if it does not load, and shows a notice with the outcome. If the file replaces
 * other code, that code is kept as a version.
 * @param {File} file
 * @param {OwnBots} ownBots
 * @param {Roster} roster
 * @returns {Promise<UploadAnswer | null>} `null` if the file could not be stored
 */
export async function addFile(file, ownBots, roster) {
  const { name } = file;
  const playingName = ownBots.playingName(name);
  notify(name, `Loading ${name}…`);
  let upload;
  try {
    if (file.size > SOURCE_LIMIT) throw new Error(TOO_LARGE);
    upload = await ownBots.tryLoading(name, file);
  } catch (error) {
    notify(name, `The page could not add ${name}. ${sentence(message(error))}`, { bad: true });
    return null;
  }

  const old = ownBots.stored.get(name);
  const kept = old && old.text !== upload.text && (await versions.rescue(name, old.text));
  ownBots.stored.put(name, { ...old, text: upload.text });
  lastOpened.write(name);
  await ownBots.sync();
  if (!ownBots.stored.isSaved(name)) notify("storage", `${name}: ${UNSAVED}`, { bad: true });

  const earlier = kept ? ` Its earlier code is kept in the Editor, as version ${kept}.` : "";
  if (upload.fault === null) {
    const alias = playingName === name ? "" : ` as ${playingName}`;
    const outcome = old ? "was updated" : `was added to the bots${alias}`;
    const boards = roster.find(playingName)?.games.map(boardName).join(" and ");
    notify(name, `${name} ${outcome}. It plays ${boards}.${earlier}`);
  } else {
    notify(name, `${name} failed to load.${earlier}`, { bad: true, detail: upload.fault });
  }
  return upload;
}
