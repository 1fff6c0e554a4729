// The "Copy or paste" dialog: copies a game, a position or a link, and opens pasted games.

/** @import { Session } from "./session.js" */
import { byId, onPress, set, setEnabled } from "../dom.js";
import { message, sentence } from "../format.js";
import { LatestTask } from "../latest-task.js";
import { studyLink } from "./link.js";
import { downloadPgn, pgnOf } from "./pgn.js";

const NAMES = { link: "link", transcript: "transcript", position: "position", pgn: "PGN" };

/**
 * @param {() => Session} shown returns the session that is displayed, or was displayed last
 * @param {(text: string) => Promise<void>} onPaste opens pasted text, and rejects if the text is
 *   not a game
 */
export function setUpCopyPaste(shown, onPaste) {
  const dialog = byId("copy-paste", HTMLDialogElement);
  const task = new LatestTask(showError);

  /** @param {string} pasted */
  function open(pasted) {
    const session = shown();
    fillField("link", studyLink(session));
    fillField("transcript", session.line.moves.length > 0 ? session.line.transcript : "");
    fillField("position", positionText(session));
    fillField("pgn", "");
    field("pasted").value = pasted;
    showMessage("");
    dialog.showModal();
    task.run(async (signal) => {
      const pgn = await pgnOf(session.game);
      if (!signal.aborted) fillField("pgn", pgn);
    });
  }

  /** @param {string} text */
  async function load(text) {
    if (!text.trim()) return;
    try {
      await onPaste(text);
      dialog.close();
    } catch (error) {
      if (!dialog.open) open(text);
      showError(error);
    }
  }

  onPress("show-copy-paste", () => open(""));
  onPress("load-pasted", () => load(field("pasted").value));
  onPress("download-pgn", () => downloadPgn(shown().game).catch(showError));
  for (const [id, name] of Object.entries(NAMES)) {
    onPress(`copy-${id}`, async () => {
      if (await copy(field(id))) showMessage(`Copied the ${name}.`);
      else showMessage("The browser blocked this button. Press Ctrl+C to copy the text.", true);
    });
  }
  addEventListener("paste", ({ target, clipboardData }) => {
    const text = clipboardData?.getData("text") ?? "";
    const isForGames = !byId("game-view").hidden || !byId("library-view").hidden;
    const isElsewhere = document.querySelector("dialog[open]:not(#copy-paste)");
    if (!isForGames || isElsewhere || target === field("pasted")) return;
    field("pasted").value = text;
    load(text);
  });
}

/** @param {string} id */
const field = (id) => byId(id, HTMLTextAreaElement);

/** @type {(id: string, text: string) => void} */
function fillField(id, text) {
  field(id).value = text;
  setEnabled(byId(`copy-${id}`), text !== "");
}

/** @type {(text: string, isFault?: boolean) => void} */
function showMessage(text, isFault = false) {
  const status = byId("copy-paste-status");
  status.textContent = text;
  set(status, { class: isFault && "fault" });
  if (isFault) status.scrollIntoView({ block: "nearest" });
}

/** @param {unknown} error */
const showError = (error) => showMessage(sentence(message(error)), true);

/**
 * The displayed position as text. On the hex board two passes in a row end the game, so any passes
 * that were just played are written after the position.
 * @param {Session} session
 */
function positionText({ line, at }) {
  let from = at;
  while (line.game === "hex" && line.moves[from - 1] === "pass") from -= 1;
  return [line.positions[from].position, ...line.moves.slice(from, at)].join(" ");
}

/**
 * Selects a field's text and copies the text to the clipboard. Returns whether the copy succeeded.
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
