// Messages above the views, the newest first.

import { byId, html, icon } from "./dom.js";
import { message, sentence } from "./format.js";

/** How long good news is sure to stay. */
const MIN_VISIBLE_MS = 8000;

const list = byId("notices");
/** @type {Map<string, { notice: HTMLElement, until: number }>} */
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
  removeExpiredNotices();
  shown.get(topic)?.notice.remove();
  shown.set(topic, { notice, until: bad ? Infinity : performance.now() + MIN_VISIBLE_MS });
  list.prepend(notice);
  list.scrollTop = 0;
}

/** Called when the page moves anyway: a timer could shift the board under the pointer. */
export function removeExpiredNotices() {
  for (const { notice, until } of shown.values()) if (until < performance.now()) notice.remove();
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !document.querySelector("dialog[open]")) list.replaceChildren();
});

// The board makes room for them. A frame later, since that may change the page's width.
new ResizeObserver(() =>
  requestAnimationFrame(() =>
    document.body.style.setProperty("--notices", `${list.offsetHeight}px`),
  ),
).observe(list);

/** @param {unknown} error */
export function notifyError(error) {
  notify("error", sentence(message(error)), { bad: true });
}
