// Makes a double click count as one click, anywhere on the page. The first click often changes what
// lies under the pointer, and the second click would then press something that the user never saw.
//
// Quick clicks on one element all count only if the element is a form field, or has the attribute
// `data-repeats`, as the board and the buttons that step through a game have.

/** @param {EventTarget | null} target */
function repeatableAround(target) {
  if (!(target instanceof Element)) return null;
  const fields = "input, select, textarea, [contenteditable]";
  return target.closest("[data-repeats], label") ?? target.closest(fields);
}

export function ignoreDoubleClicks() {
  /** @type {{ target: EventTarget | null, repeatable: Element | null } | undefined} */
  let first;
  let isStrayPressDown = false;

  /** @param {MouseEvent} event `detail` counts the quick clicks in one place */
  const isStray = ({ detail, target }) =>
    detail > 1 && !(first?.repeatable && first.repeatable === repeatableAround(target));

  /**
   * Listens in the capture phase, before any other listener gets the event.
   * @type {<Type extends keyof WindowEventMap>(type: Type,
   *   listener: (event: WindowEventMap[Type]) => void) => void}
   */
  const intercept = (type, listener) => addEventListener(type, listener, true);

  intercept("click", (event) => {
    const { detail, target } = event;
    isStrayPressDown = false;
    if (detail === 1) first = { target, repeatable: repeatableAround(target) };
    if (!isStray(event)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  });
  // Pressing the mouse button would already move the focus, or open a drop-down list. On the first
  // click's own target the press is allowed, so that a double click still selects a word.
  intercept("mousedown", (event) => {
    isStrayPressDown = isStray(event) && event.target !== first?.target;
    if (isStrayPressDown) event.preventDefault();
  });
  // A press outside a dialog would close the dialog that the first click has just opened.
  intercept("cancel", (event) => isStrayPressDown && event.preventDefault());
  // Holding Enter down clicks the focused button again and again.
  intercept("keydown", (event) => {
    const { key, repeat, target } = event;
    isStrayPressDown = false;
    const isButton = target instanceof HTMLButtonElement;
    if (key === "Enter" && repeat && isButton && !repeatableAround(target)) event.preventDefault();
  });
}
