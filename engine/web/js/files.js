// File input and output: the file chooser, drag and drop, pasted files and downloads.

import { byId, html, onPress } from "./dom.js";

/**
 * How long a download's object URL stays valid. The browser does not report when a download has
 * finished, so the URL is revoked after this delay.
 */
const SAVING_MS = 60_000;

/**
 * Makes a button open a hidden file input, and calls `onFile` with each chosen file.
 * @param {string} buttonId
 * @param {string} inputId
 * @param {(file: File) => void} onFile
 */
export function onChosen(buttonId, inputId, onFile) {
  onPress(buttonId, () => byId(inputId).click());
  onFiles(inputId, onFile);
}

/**
 * Calls `onFile` with each file that is chosen in a file input.
 * @param {string} inputId
 * @param {(file: File) => void} onFile
 */
export function onFiles(inputId, onFile) {
  const input = byId(inputId, HTMLInputElement);
  input.addEventListener("change", () => {
    for (const file of input.files ?? []) onFile(file);
    // Clear the input, or choosing the same file again would fire no `change` event.
    input.value = "";
  });
}

/** @param {(file: File) => void} onFile called with each file that is dropped or pasted */
export function onDropped(onFile) {
  const zone = byId("drop-zone");
  // The number of elements that the drag has entered and not yet left. A flag would not do, because
  // `dragenter` fires on the new element before `dragleave` fires on the old element.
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
  addEventListener("drop", ({ dataTransfer }) => [...(dataTransfer?.files ?? [])].forEach(onFile));
  addEventListener("paste", (event) => [...(event.clipboardData?.files ?? [])].forEach(onFile));
}

/**
 * Makes the browser download `content` as a file called `name`.
 * @param {Blob} content
 * @param {string} name
 */
export function save(content, name) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}
