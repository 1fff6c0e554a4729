// Copying and pasting transcripts, positions and links.

/** @import { Line } from "../types.js" */
/** @import { Session } from "./session.js" */
import * as api from "../api.js";
import { byId, onPress, set } from "../dom.js";
import { message, sentence } from "../words.js";
import { studyLink } from "./link.js";

/**
 * @param {() => Session | null} shown the session on show
 * @param {(line: Line) => void} onPaste
 */
export function setUpExchange(shown, onPaste) {
  const dialog = byId("exchange", HTMLDialogElement);
  const field = (/** @type {string} */ id) => byId(id, HTMLTextAreaElement);
  /** @type {(text: string, isFault?: boolean) => void} */
  const say = (text, isFault = false) => {
    byId("exchange-status").textContent = text;
    set(byId("exchange-status"), { class: isFault && "fault" });
  };

  /** @param {string} pasted */
  function open(pasted) {
    const session = shown();
    field("link").value = session ? studyLink(session) : "";
    field("transcript").value = session?.line.transcript ?? "";
    field("position").value = session?.position.position ?? "";
    field("pasted").value = pasted;
    say("");
    dialog.showModal();
  }

  /** @param {string} text */
  async function load(text) {
    const session = shown();
    if (!session || !text.trim()) return;
    try {
      onPaste(await api.parse(text, session.given(0)));
      dialog.close();
    } catch (error) {
      if (!dialog.open) open(text);
      say(sentence(message(error)), true);
    }
  }

  onPress("show-exchange", () => open(""));
  onPress("load-pasted", () => load(field("pasted").value));
  for (const id of ["link", "transcript", "position"]) {
    onPress(`copy-${id}`, async () => {
      if (await copy(field(id))) say(`The ${id} is copied.`);
      else say("The browser refuses. The text is selected, so copy it with its menu.", true);
    });
  }
  addEventListener("paste", ({ clipboardData }) => {
    if (!document.querySelector("dialog[open]")) load(clipboardData?.getData("text") ?? "");
  });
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
