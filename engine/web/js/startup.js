// Shows "Starting…" until main.js has started the page, or an error if the page cannot start.
//
// This file is a classic script, since browsers do not load modules from file: URLs. The file uses
// only old syntax, so that a browser too old for the other files can still show the error.

(function () {
  /** @param {string} id */
  function show(id) {
    for (const part of document.querySelectorAll("#startup > *")) {
      part.toggleAttribute("hidden", part.id !== id);
    }
  }

  /** @param {Event} event an `error` event: a script failed to load, or an exception was thrown */
  function fail(event) {
    const reason = document.getElementById("failure-reason");
    const isThrown = event instanceof ErrorEvent;
    if (!reason || reason.textContent) return;
    if (!isThrown && !(event.target instanceof HTMLScriptElement)) return;
    reason.textContent = !isThrown
      ? "The page’s scripts could not be downloaded."
      : event.error instanceof Error
        ? event.error.message
        : event.message;
    show("failure");
  }

  if (location.protocol === "file:") {
    show("from-file");
  } else {
    show("starting");
    addEventListener("error", fail, true);
  }
})();
