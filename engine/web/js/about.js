// What the page adds to the owner's description: the site's scripts.

/** @import { Roster } from "./roster.js" */
import * as api from "./api.js";
import { byId, html, set, update } from "./dom.js";
import { boardName } from "./format.js";

/** @param {Roster} roster */
export function setUpAbout(roster) {
  // These may scroll sideways, which a keyboard can do only with the focus.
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
