// What every view has around it: the theme, the dialogs and the links between views.

import { byId, onPress, set } from "./dom.js";
import { preference } from "./store.js";

/** @typedef {"play" | "study" | "tournament"} View */

export function setUpTheme() {
  /** @type {import("./store.js").Slot<string>} */
  const saved = preference("theme");
  const root = document.documentElement;
  set(root, { "data-theme": saved.read() });
  onPress("theme", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
    saved.write(root.dataset.theme);
  });
}

export function setUpDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.setAttribute("closedby", "any");
    dialog.querySelector("[data-closes]")?.addEventListener("click", () => dialog.close());
  }
  onPress("show-rules", () => byId("rules", HTMLDialogElement).showModal());
}

/** @param {View} view */
export function go(view) {
  location.hash = view;
}

/**
 * Shows the view that the address names, now and whenever that changes.
 * @param {(view: View) => void} onShow
 */
export function route(onShow) {
  const show = () => {
    const name = location.hash.slice(1);
    const view = name === "study" || name === "tournament" ? name : "play";
    for (const link of document.querySelectorAll("nav a")) {
      const isCurrent = link.getAttribute("href") === `#${view}`;
      set(link, { "aria-current": isCurrent && "page" });
      if (isCurrent) document.title = `${link.textContent} · reversi`;
    }
    byId("game-view").hidden = view === "tournament";
    byId("tournament-view").hidden = view !== "tournament";
    onShow(view);
  };
  addEventListener("hashchange", () => {
    show();
    scrollTo(0, 0);
  });
  show();
}
