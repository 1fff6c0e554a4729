// What the page says until main.js has started it, or if that cannot.
//
// It is a classic script, since browsers load no modules from file: addresses. Its syntax is old,
// for the sake of a browser that cannot read the modules.

(function () {
  /** @param {string} id */
  function show(id) {
    for (const part of document.querySelectorAll("#startup > *")) {
      part.toggleAttribute("hidden", part.id !== id);
    }
  }

  /** @param {Event} event from a script that did not arrive, or from an exception */
  function fail(event) {
    const reason = document.getElementById("failure-reason");
    const isThrown = event instanceof ErrorEvent;
    if (!reason || reason.textContent) return;
    if (!isThrown && !(event.target instanceof HTMLScriptElement)) return;
    reason.textContent = !isThrown
      ? "The page’s scripts did not load."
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
