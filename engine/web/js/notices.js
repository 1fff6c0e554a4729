// Messages in the corner of the page.

import { byId, html, icon } from "./dom.js";
import { message, sentence } from "./words.js";

const GOOD_NEWS_MS = 8000;

/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/**
 * Shows a notice, in place of the last one on its topic. Bad news stays until it is closed.
 * @param {string} topic
 * @param {string} text
 * @param {{ bad?: boolean, detail?: string }} [options]
 */
export function notify(topic, text, { bad = false, detail } = {}) {
  const close = html("button", { class: "quiet", "aria-label": "Dismiss" }, icon("close"));
  const notice = html(
    "div",
    { class: bad ? "notice bad" : "notice" },
    html("p", {}, text),
    close,
    detail && html("pre", { class: "fault" }, detail),
  );
  close.addEventListener("click", () => notice.remove());
  if (!bad) setTimeout(() => notice.remove(), GOOD_NEWS_MS);
  shown.get(topic)?.remove();
  shown.set(topic, notice);
  byId("notices").append(notice);
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") byId("notices").replaceChildren();
});

/** @param {unknown} error */
export function complain(error) {
  notify("error", sentence(message(error)), { bad: true });
}
