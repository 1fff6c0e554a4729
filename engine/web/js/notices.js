// Dismissible notices at the top of the page, with the newest first.

import { byId, closeButton, html } from "./dom.js";
import { message, sentence } from "./format.js";

/** The minimum time for which a notice that is not an error stays visible. */
const MIN_VISIBLE_MS = 8000;

const list = byId("notices");
/** @type {Map<string, { notice: HTMLElement, until: number }>} */
const shown = new Map();

/**
 * Shows a notice, which replaces any earlier notice with the same `topic`. An error notice (`bad`)
 * stays until the user closes it.
 * @param {string} topic
 * @param {string} text
 * @param {{ bad?: boolean, detail?: string }} [options]
 */
export function notify(topic, text, { bad = false, detail } = {}) {
  const notice = html(
    "div",
    { class: bad ? "notice bad" : "notice" },
    html("p", {}, text),
    closeButton("Dismiss", () => notice.remove()),
    detail && html("pre", { class: "fault" }, detail),
  );
  removeExpiredNotices();
  shown.get(topic)?.notice.remove();
  shown.set(topic, { notice, until: bad ? Infinity : performance.now() + MIN_VISIBLE_MS });
  list.prepend(notice);
  list.scrollTop = 0;
}

/**
 * Removes the error notice about `topic`, if there is one.
 * @param {string} topic
 */
export function dismiss(topic) {
  const { notice, until } = shown.get(topic) ?? {};
  if (until === Infinity) notice?.remove();
}

/**
 * Removes the notices whose time is up. This is called only when the layout changes anyway, because
 * removing a notice on a timer could shift the board under the user's pointer.
 */
export function removeExpiredNotices() {
  for (const { notice, until } of shown.values()) if (until < performance.now()) notice.remove();
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !document.querySelector("dialog[open]")) list.replaceChildren();
});

// Publish the notices' height as a CSS variable, so that the board shrinks to leave room. Wait a
// frame first, since resizing the board may change the page's width and retrigger this observer.
new ResizeObserver(() =>
  requestAnimationFrame(() =>
    document.body.style.setProperty("--notices", `${list.offsetHeight}px`),
  ),
).observe(list);

/** @param {unknown} error */
export function notifyError(error) {
  notify("error", sentence(message(error)), { bad: true });
}
