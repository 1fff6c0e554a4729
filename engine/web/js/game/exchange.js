// Copying and pasting transcripts and positions.

/** @import { Line } from "../types.js" */
/** @import { Session } from "./session.js" */
import * as api from "../api.js";
import { byId, onPress, set } from "../dom.js";
import { message, sentence } from "../words.js";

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
  for (const id of ["transcript", "position"]) {
    onPress(`copy-${id}`, () => {
      field(id).select();
      navigator.clipboard.writeText(field(id).value).then(
        () => say(`The ${id} is copied.`),
        () => say("The browser refuses. The text is selected, so copy it with its menu.", true),
      );
    });
  }
  addEventListener("paste", ({ clipboardData }) => {
    if (!document.querySelector("dialog[open]")) load(clipboardData?.getData("text") ?? "");
  });
}
