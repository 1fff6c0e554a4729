// The About view: adds links to the site's published scripts below the owner's description.

/** @import { Roster } from "./roster.js" */
import * as api from "./api.js";
import { byId, html, set, update } from "./dom.js";
import { boardName } from "./format.js";

/** @param {Roster} roster */
export function setUpAbout(roster) {
  // Code blocks and tables may scroll sideways. A keyboard can scroll only a focusable element.
  for (const box of byId("about").querySelectorAll("pre, table")) set(box, { tabindex: 0 });

  const items = roster.scripts.map(({ name, games }) =>
    html(
      "li",
      {},
      html("a", { href: api.scriptAddress(name) }, name),
      games.length > 0 && html("small", {}, ` plays ${games.map(boardName).join(" and ")}`),
    ),
  );
  update(byId("scripts"), ...items);
  byId("scripts-card").hidden = items.length === 0;
}
