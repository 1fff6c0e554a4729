// The animations for placing and flipping discs.

const LAND_MS = 110;
const TURN_MS = 240;
/** The delay before a disc flips, for each cell of distance from the disc just placed. */
const RIPPLE_MS = 35;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** The duration of a move's animation in milliseconds. A bot's reply is held back that long. */
export const animationTime = () => (reducedMotion.matches ? 0 : LAND_MS + TURN_MS + RIPPLE_MS);

/** @param {Element} disc */
export function land(disc) {
  if (reducedMotion.matches) return [];
  const timing = { duration: LAND_MS, easing: "ease-out" };
  return [disc.animate({ scale: [1.18, 1], opacity: [0.3, 1] }, timing)];
}

/**
 * Animates a disc's flip: the old face narrows to nothing, and then the new face widens.
 * @param {{ from: Element, to: Element, shade: Element }} parts
 * @param {number} distance from the disc just placed, in cells
 */
export function turn({ from, to, shade }, distance) {
  if (reducedMotion.matches) return [];
  /** @type {KeyframeAnimationOptions} */
  const timing = {
    duration: TURN_MS,
    delay: distance * RIPPLE_MS,
    easing: "ease-in-out",
    fill: "backwards",
  };
  return [
    from.animate({ scale: ["1 1", "0 1.08", "0 1"] }, timing),
    to.animate({ scale: ["0 1", "0 1.08", "1 1"] }, timing),
    shade.animate({ scale: ["1 1", "0 1", "1 1"] }, timing),
  ];
}
