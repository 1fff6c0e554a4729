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
    const isTyping = target instanceof Element && target.closest("input, select, textarea, dialog");
    if (altKey || ctrlKey || metaKey || defaultPrevented || isTyping) return;
    if (byId("game-view").hidden) return;
    const key = event.key.toLowerCase();
    if (key in BUTTONS) byId(BUTTONS[key]).click();
    else if (key in actions) actions[key]();
    else return;
    event.preventDefault();
  });
}
