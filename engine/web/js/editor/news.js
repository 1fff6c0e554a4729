// Loading a player, and telling the user how that went.

/** @import { Roster } from "../roster.js" */
import { notify } from "../notices.js";
import { boardName, message } from "../words.js";

/**
 * @param {string} name
 * @param {Roster} roster
 * @param {() => Promise<string | null>} load gives the fault, if there is one
 * @returns {Promise<string | null>} the fault
 */
export async function withNews(name, roster, load) {
  const isKnown = roster.find(name)?.origin === "dropped";
  notify(name, `Loading ${name}…`);
  const fault = await load().catch(message);
  const boards = roster.find(name)?.games.map(boardName).join(" and ");
  if (fault !== null) {
    const rest = isKnown ? " Its earlier version still plays." : "";
    notify(name, `${name} does not load.${rest}`, { bad: true, detail: fault });
  } else if (boards) {
    const news = isKnown ? "is replaced" : "has joined the bots";
    notify(name, `${name} ${news}. It plays ${boards}.`);
  }
  return fault;
}
