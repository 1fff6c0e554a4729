// A row of tabs that works as the WAI-ARIA pattern describes: the arrow keys choose a tab.

import { byId, set } from "../dom.js";

export class Tabs {
  /** The id of the panel that is shown. */
  chosen = "";
  #tabs;
  #onChange;

  /**
   * @param {HTMLElement} list holds the tabs, whose `aria-controls` name their panels
   * @param {() => void} onChange
   */
  constructor(list, onChange) {
    this.#tabs = [...list.querySelectorAll("button")];
    this.#onChange = onChange;
    this.#show(panelOf(this.#tabs[0]));
    for (const tab of this.#tabs) {
      tab.addEventListener("click", () => this.choose(panelOf(tab)));
      tab.addEventListener("keydown", ({ key }) => {
        const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
        if (!step) return;
        const next = this.#tabs.at((this.#tabs.indexOf(tab) + step) % this.#tabs.length);
        next?.focus();
        next?.click();
      });
    }
  }

  /** @param {string} panel the id of the panel to show */
  choose(panel) {
    this.#show(panel);
    this.#onChange();
  }

  /** @param {string} panel */
  #show(panel) {
    this.chosen = panel;
    for (const tab of this.#tabs) {
      const isChosen = panelOf(tab) === panel;
      set(tab, { "aria-selected": String(isChosen), tabindex: isChosen ? 0 : -1 });
      byId(panelOf(tab)).hidden = !isChosen;
    }
  }
}

/** @param {Element} tab */
const panelOf = (tab) => tab.getAttribute("aria-controls") ?? "";
