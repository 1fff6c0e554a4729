// The keyboard's shortcuts. The rules' dialog lists them.

import { byId } from "../dom.js";

/** @type {Record<string, string>} The button that each key presses. */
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

/** @param {Record<string, () => void>} actions for the keys that have no button, in lower case */
export function setUpKeys(actions) {
  addEventListener("keydown", (event) => {
    const { target, altKey, ctrlKey, metaKey, defaultPrevented } = event;
    if (altKey || ctrlKey || metaKey || defaultPrevented) return;
    if (byId("game-view").hidden || document.querySelector("dialog[open]")) return;
    const key = event.key.toLowerCase();
    // A list keeps its arrows but not its letters, with which it would choose another player.
    if (key.length > 1 && target instanceof Element && target.closest("input, select")) return;
    if (key in BUTTONS) byId(BUTTONS[key]).click();
    else if (key in actions) actions[key]();
    else return;
    event.preventDefault();
  });
}
