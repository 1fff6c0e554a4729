// Files that are dropped on the page, chosen, or downloaded from it.

import { byId, html, onPress } from "./dom.js";

/** A browser does not say when it has finished with a download's address. */
const SAVING_MS = 60_000;

/**
 * Has a button choose files through a hidden input.
 * @param {string} buttonId
 * @param {string} inputId
 * @param {(file: File) => void} onFile
 */
export function onChosen(buttonId, inputId, onFile) {
  const input = byId(inputId, HTMLInputElement);
  onPress(buttonId, () => input.click());
  input.addEventListener("change", () => {
    for (const file of input.files ?? []) onFile(file);
    // Otherwise choosing the same file again would be no change.
    input.value = "";
  });
}

/** @param {(file: File) => void} onFile called for a pasted file too */
export function onDropped(onFile) {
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
  addEventListener("drop", ({ dataTransfer }) => [...(dataTransfer?.files ?? [])].forEach(onFile));
  addEventListener("paste", ({ clipboardData }) =>
    [...(clipboardData?.files ?? [])].forEach(onFile),
  );
}

/**
 * Has the browser download a file.
 * @param {Blob} content
 * @param {string} name
 */
export function save(content, name) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}
