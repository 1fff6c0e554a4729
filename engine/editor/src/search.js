// Searching and replacing. Ctrl+F opens the panel, and a touch screen gets a button for it.

import { openSearchPanel, search, searchKeymap } from "@codemirror/search";
import { ViewPlugin, keymap } from "@codemirror/view";

import { html } from "../../web/js/dom.js";

const touchButton = ViewPlugin.define((view) => {
  const button = html("button", { class: "open-search" }, "Find");
  button.addEventListener("click", () => openSearchPanel(view));
  view.dom.prepend(button);
  return { destroy: () => button.remove() };
});

export const searching = [search({ top: true }), keymap.of(searchKeymap), touchButton];
