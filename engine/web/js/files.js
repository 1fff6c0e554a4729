// Files that are dropped on the page, or chosen.

/** @import { Roster } from "./roster.js" */
/** @import { Bot } from "./types.js" */
import * as api from "./api.js";
import { byId, onPress } from "./dom.js";
import { notify } from "./notices.js";
import { boardName, message } from "./words.js";

/** The server refuses more too, but a browser that is still sending would miss its reason. */
const SOURCE_LIMIT = 16 << 20;

/**
 * Has a button choose files through a hidden input.
 * @param {string} buttonId
 * @param {string} inputId
 * @param {(file: File) => void} take
 */
export function onChosen(buttonId, inputId, take) {
  const input = byId(inputId, HTMLInputElement);
  onPress(buttonId, () => input.click());
  input.addEventListener("change", () => {
    for (const file of input.files ?? []) take(file);
    // Otherwise choosing the same file again would be no change.
    input.value = "";
  });
}

/** @param {(file: File) => void} take */
export function onDropped(take) {
  const zone = byId("drop-zone");
  // Each element under the pointer is entered before the last one is left.
  let depth = 0;
  /** @type {(type: "dragenter" | "dragover" | "dragleave" | "drop", next: () => number) => void} */
  const track = (type, next) =>
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      depth = next();
      zone.hidden = depth <= 0;
    });
  track("dragenter", () => depth + 1);
  track("dragover", () => depth);
  track("dragleave", () => depth - 1);
  track("drop", () => 0);
  addEventListener("drop", ({ dataTransfer }) => [...(dataTransfer?.files ?? [])].forEach(take));
}

/**
 * Sends a player to the server, and tells the user how that went.
 * @param {File} file
 * @param {Roster} roster
 * @returns {Promise<Bot | undefined>} the bot, if it loads
 */
export async function addBot(file, roster) {
  const { name } = file;
  const isKnown = roster.find(name) !== undefined;
  notify(name, `Loading ${name}…`);
  const { fault } =
    file.size > SOURCE_LIMIT
      ? { fault: "it is larger than 16 MiB" }
      : await api.addBot(file).catch((error) => ({ fault: message(error) }));
  if (fault !== null) {
    const rest = isKnown ? " Its earlier version still plays." : "";
    notify(name, `${name} does not load.${rest}`, { bad: true, detail: fault });
    return undefined;
  }
  await roster.refresh();
  const bot = roster.find(name);
  const boards = bot?.games.map(boardName).join(" and ");
  notify(name, `${name} ${isKnown ? "is replaced" : "has joined the bots"}. It plays ${boards}.`);
  return bot;
}
