// Opens the hidden frames under which scripts' workers run. Such a frame has no origin, so neither
// it nor its workers can reach the page or the page's storage.

import { downloadOnce } from "./settings.js";

/** @param {string} file the frame's HTML file */
export async function openFrame(file) {
  // A frame reports no error if its HTML file is missing, so this download checks for the file.
  await downloadOnce(file);
  const frame = Object.assign(document.createElement("iframe"), { hidden: true });
  frame.sandbox.add("allow-scripts");
  frame.referrerPolicy = "no-referrer";
  frame.src = file;
  await new Promise((loaded) => document.body.appendChild(frame).addEventListener("load", loaded));
  return frame;
}
