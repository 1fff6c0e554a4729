// The keyboard shortcuts of the Play and Study views. The Rules dialog lists the shortcuts.

import { byId } from "../dom.js";

/**
 * For each shortcut key, the id of the button that the key presses.
 * @type {Record<string, string>}
 */
const BUTTONS = {
  home: "first",
  end: "last",
  u: "back",
  r: "forward",
  h: "hint",
  v: "show-values",
  s: "show-stable",
  p: "pass",
  "?": "show-rules",
};

/**
 * @param {Record<string, () => void>} actions the handlers of keys that have no button, by
 *   lower-case key name
 */
export function setUpKeys(actions) {
  addEventListener("keydown", (event) => {
    const { target, altKey, ctrlKey, metaKey, defaultPrevented } = event;
    if (altKey || ctrlKey || metaKey || defaultPrevented) return;
    if (byId("game-view").hidden || document.querySelector("dialog[open]")) return;
    const key = event.key.toLowerCase();
    // A focused input or drop-down list handles the arrow keys itself. Letters stay shortcuts,
    // because typing a letter in a drop-down list would select another player.
    if (key.length > 1 && target instanceof Element && target.closest("input, select")) return;
    if (key in BUTTONS) byId(BUTTONS[key]).click();
    else if (key in actions) actions[key]();
    else return;
    event.preventDefault();
  });
}
