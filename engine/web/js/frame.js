// The parts that all views share: the light or dark theme, the dialogs, and routing by URL hash.

import { settings } from "./backend/settings.js";
import { byId, closeButton, html, onPress, set } from "./dom.js";
import { notify, removeExpiredNotices } from "./notices.js";
import { forBrowser } from "./store.js";

/** For each view, the id of the element that displays the view. */
const VIEWS = {
  results: "published-view",
  ladder: "ladder-view",
  play: "game-view",
  study: "game-view",
  library: "library-view",
  tournament: "tournament-view",
  editor: "editor-view",
  about: "about-view",
};
const SITE_TITLE = document.title;

/** @typedef {keyof typeof VIEWS} View */

export function setUpTheme() {
  /** @type {import("./store.js").Slot<string>} */
  const saved = forBrowser("reversi.theme");
  const root = document.documentElement;
  set(root, { "data-theme": saved.read() });
  onPress("theme", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
    saved.write(root.dataset.theme);
  });
}

/** Puts a close button beside the title of each dialog, except one that asks a brief question. */
export function setUpDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    if (dialog.matches(".brief")) continue;
    const close = closeButton("Close", () => dialog.close());
    dialog.prepend(html("div", { class: "heading" }, dialog.querySelector("h2"), close));
  }
  onPress("show-rules", () => byId("rules", HTMLDialogElement).showModal());
}

/** @param {View} view */
export function go(view) {
  location.hash = view;
}

/**
 * Builds a link such as `#results?bot=house`. Parameters without a value are left out.
 * @param {View} view
 * @param {Record<string, string | number | false | undefined>} parameters
 */
export function linkTo(view, parameters) {
  const query = new URLSearchParams();
  for (const [key, value] of Object.entries(parameters)) {
    if (value || value === 0) query.set(key, String(value));
  }
  return `#${view}?${query}`;
}

/**
 * @param {View} view
 * @param {string} [title] the title of the browser tab; the default is the view's name
 */
export function showView(view, title) {
  for (const link of document.querySelectorAll("nav a")) {
    const isCurrent = link.getAttribute("href") === `#${view}`;
    set(link, { "aria-current": isCurrent && "page" });
    if (isCurrent) document.title = `${title ?? link.textContent} · ${SITE_TITLE}`;
  }
  for (const id of Object.values(VIEWS)) byId(id).hidden = id !== VIEWS[view];
}

/**
 * Calls `onVisit` with the view and the query in the URL hash, at once and whenever the hash
 * changes.
 * @param {(view: View, query: URLSearchParams) => void} onVisit
 */
export function route(onVisit) {
  const hasRecord = Boolean(settings?.record);
  byId("results-link").hidden = !hasRecord;
  const visit = () => {
    const [name, ...query] = location.hash.slice(1).split("?");
    const first = hasRecord ? "results" : settings?.ladder ? "ladder" : "play";
    const isMissing = name === "results" && !hasRecord;
    if (isMissing) notify("link", "This site has no published results.", { bad: true });
    const view = Object.hasOwn(VIEWS, name) && !isMissing ? /** @type {View} */ (name) : first;
    onVisit(view, new URLSearchParams(query.join("?")));
  };
  addEventListener("hashchange", () => {
    scrollTo(0, 0);
    removeExpiredNotices();
    visit();
  });
  visit();
}
