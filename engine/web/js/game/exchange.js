// Copying a game, a position or a link to them, and pasting one.

/** @import { Session } from "./session.js" */
import { allow, byId, onPress, set } from "../dom.js";
import { LatestTask } from "../latest-task.js";
import { message, sentence } from "../words.js";
import { studyLink } from "./link.js";
import { downloadPgn, pgnOf } from "./pgn.js";

const NAMES = { link: "link", transcript: "transcript", position: "position", pgn: "PGN" };

/**
 * @param {() => Session} shown the session that is on show, or was last
 * @param {(text: string) => Promise<void>} onPaste rejects if the text is no game
 */
export function setUpExchange(shown, onPaste) {
  const dialog = byId("exchange", HTMLDialogElement);
  const task = new LatestTask();

  /** @param {string} pasted */
  function open(pasted) {
    const session = shown();
    offer("link", studyLink(session));
    offer("transcript", session.line.moves.length > 0 ? session.line.transcript : "");
    offer("position", positionText(session));
    offer("pgn", "");
    field("pasted").value = pasted;
    say("");
    dialog.showModal();
    const written = task.run(async (signal) => {
      const pgn = await pgnOf(session.game);
      if (!signal.aborted) offer("pgn", pgn);
    });
    written.catch(blame);
  }

  /** @param {string} text */
  async function load(text) {
    if (!text.trim()) return;
    try {
      await onPaste(text);
      dialog.close();
    } catch (error) {
      if (!dialog.open) open(text);
      blame(error);
    }
  }

  onPress("show-exchange", () => open(""));
  onPress("load-pasted", () => load(field("pasted").value));
  onPress("download-pgn", () => downloadPgn(shown().game).catch(blame));
  for (const [id, name] of Object.entries(NAMES)) {
    onPress(`copy-${id}`, async () => {
      if (await copy(field(id))) say(`The ${name} is copied.`);
      else say("The browser refuses. The text is selected, so copy it with its menu.", true);
    });
  }
  addEventListener("paste", ({ target, clipboardData }) => {
    const text = clipboardData?.getData("text") ?? "";
    const isForGames = !byId("game-view").hidden || !byId("library-view").hidden;
    const isElsewhere = document.querySelector("dialog[open]:not(#exchange)");
    if (!isForGames || isElsewhere || target === field("pasted")) return;
    field("pasted").value = text;
    load(text);
  });
}

/** @param {string} id */
const field = (id) => byId(id, HTMLTextAreaElement);

/** @type {(id: string, text: string) => void} */
function offer(id, text) {
  field(id).value = text;
  allow(byId(`copy-${id}`), text !== "");
}

/** @type {(text: string, isFault?: boolean) => void} */
function say(text, isFault = false) {
  const status = byId("exchange-status");
  status.textContent = text;
  set(status, { class: isFault && "fault" });
  if (isFault) status.scrollIntoView({ block: "nearest" });
}

/** @param {unknown} error */
const blame = (error) => say(sentence(message(error)), true);

/**
 * On hex a position alone does not say that the last move was a pass, which a second one would end.
 * @param {Session} session
 */
function positionText({ line, at }) {
  let from = at;
  while (line.game === "hex" && line.moves[from - 1] === "pass") from -= 1;
  return [line.positions[from].position, ...line.moves.slice(from, at)].join(" ");
}

/**
 * Selects a field's text, and says whether it could be copied.
 * @param {HTMLTextAreaElement} field
 */
async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // A page on plain http has no `navigator.clipboard`.
    return document.execCommand("copy");
  }
}
