// Loads a bot, and shows notices about the progress and the outcome.

/** @import { Roster } from "../roster.js" */
import { RefusedError } from "../backend/errors.js";
import { boardName, message, sentence } from "../format.js";
import { notify } from "../notices.js";

/**
 * @param {string} name
 * @param {Roster} roster
 * @param {() => Promise<string | null>} load loads the bot, and returns the load error or `null`
 * @returns {Promise<"loaded" | "faulty" | "untried">}
 */
export async function loadWithNotices(name, roster, load) {
  const isKnown = roster.find(name)?.origin === "dropped";
  notify(name, `Loading ${name}…`);
  let fault;
  try {
    fault = await load();
  } catch (error) {
    if (!(error instanceof RefusedError)) {
      notify(name, `The page could not add ${name}. ${sentence(message(error))}`, { bad: true });
      return "untried";
    }
    fault = error.message;
  }
  if (fault !== null) {
    const rest = isKnown ? " Games will use the last version that loaded." : "";
    notify(name, `${name} failed to load.${rest}`, { bad: true, detail: fault });
    return "faulty";
  }
  const boards = roster.find(name)?.games.map(boardName).join(" and ");
  const outcome = isKnown ? "was updated" : "was added to the bots";
  if (boards) notify(name, `${name} ${outcome}. It plays ${boards}.`);
  return "loaded";
}
