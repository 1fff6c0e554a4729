// The keyboard shortcuts of the Play and Study views. The Rules dialog lists the shortcuts. A
// button's `data-shortcut` attribute names the key that presses the button, in lower case.

import { byId } from "../dom.js";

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
    const button = [...document.querySelectorAll("button")].find(
      (it) => it.dataset.shortcut === key,
    );
    if (button) button.click();
    else if (key in actions) actions[key]();
    else return;
    event.preventDefault();
  });
}
