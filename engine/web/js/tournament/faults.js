// The card that lists the bots' errors in a tournament, with the board, traceback and output of
// each.

/** @import { Report } from "../types.js" */
import { byId, html, onChoice, update } from "../dom.js";

export class FaultList {
  #list = html("div", { id: "faults", class: "faults" });
  #card = html(
    "section",
    { class: "card", "aria-labelledby": "faults-title", hidden: true },
    html(
      "div",
      {},
      html("h2", { id: "faults-title" }, "Errors"),
      html("p", { class: "muted" }, "Each bot’s first error of each kind. Click for details."),
    ),
    this.#list,
  );
  #shown = "";

  /** @param {(game: number) => void} onOpen */
  constructor(onOpen) {
    byId("cross-card").before(this.#card);
    onChoice(this.#list, (key) => onOpen(Number(key)));
  }

  /** @param {Report["faults"]} faults */
  show(faults) {
    const shown = JSON.stringify(faults);
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.#card.hidden = faults.length === 0;
    const unfolded = [...this.#list.querySelectorAll("[open] summary")].map((it) => it.textContent);
    update(this.#list, ...faults.map((fault) => folded(fault, unfolded)));
  }
}

/**
 * @param {Report["faults"][number]} fault
 * @param {(string | null)[]} unfolded the headings of the errors that the user has expanded
 */
function folded({ number, text }, unfolded) {
  const [reason, ...rest] = text.trimEnd().split("\n");
  return html(
    "details",
    { class: "fault", open: unfolded.includes(reason) },
    html("summary", {}, reason),
    html("pre", { class: "diagram", tabindex: 0 }, rest.join("\n")),
    html("button", { "data-key": number }, `Open game ${number}`),
  );
}
