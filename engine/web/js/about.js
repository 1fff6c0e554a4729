// The About view: adds links to the site's published scripts below the owner's description, and
// follows the description's links to its own sections.

/** @import { Roster } from "./roster.js" */
import * as api from "./api.js";
import { byId, html, set, update } from "./dom.js";
import { boardName } from "./format.js";

/** @param {Roster} roster */
export function setUpAbout(roster) {
  // Code blocks and tables may scroll sideways. A keyboard can scroll only a focusable element.
  for (const box of byId("about").querySelectorAll("pre, table")) set(box, { tabindex: 0 });

  addEventListener("hashchange", showSection);
  // A link to the address that the page already has fires no `hashchange`.
  for (const link of byId("about").querySelectorAll("a")) {
    link.addEventListener("click", () => link.href === location.href && showSection());
  }
  showSection();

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

/** Scrolls to the heading that an address such as `#about?section=our-method` names. */
function showSection() {
  const [view, query] = location.hash.split("?");
  const heading = document.getElementById(`section-${new URLSearchParams(query).get("section")}`);
  if (view !== "#about" || !heading) return;
  // Wait until the router has shown the view and has scrolled to the top.
  requestAnimationFrame(() => {
    set(heading, { tabindex: -1 });
    heading.focus({ preventScroll: true });
    heading.scrollIntoView();
  });
}
