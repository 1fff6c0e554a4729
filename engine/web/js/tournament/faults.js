// The card that lists the bots' errors in a tournament, with the board, traceback and output of
// each.

/** @import { TournamentReport } from "../types.js" */
import { byId, html, update } from "../dom.js";
import { botLabel } from "../format.js";

/** The displayed errors as JSON, so that an unchanged list is not built again. */
let shown = "";

/** @param {TournamentReport["faults"]} faults */
export function showFaults(faults) {
  const json = JSON.stringify(faults);
  if (json === shown) return;
  shown = json;
  const list = byId("faults");
  const unfolded = [...list.querySelectorAll("[open] summary")].map((it) => it.textContent);
  update(list, ...faults.map((fault) => folded(fault, unfolded)));
  byId("faults-card").hidden = faults.length === 0;
}

/**
 * @param {TournamentReport["faults"][number]} fault
 * @param {(string | null)[]} unfolded the headings of the errors that the user has expanded
 */
function folded({ number, text }, unfolded) {
  const [first, ...rest] = text.trimEnd().split("\n");
  const reason = botLabel(first);
  return html(
    "details",
    { class: "fault", open: unfolded.includes(reason) },
    html("summary", {}, reason),
    html("pre", { class: "diagram", tabindex: 0 }, rest.join("\n")),
    html("button", { "data-key": number }, `Open game ${number}`),
  );
}
