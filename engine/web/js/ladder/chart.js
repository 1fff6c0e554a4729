// Draws the chart of a bot's rating in each of its versions. Horizontal lines mark the ladder's
// rungs, which are stock bots with fixed ratings.

/** @import { RankedBot } from "../types.js" */
import { svg } from "../dom.js";
import { count } from "../format.js";

/** The plot's edges, in per cent of the chart's size. The rungs' labels go right of the plot. */
const [TOP, BOTTOM, LEFT, RIGHT] = [4, 85, 2, 62];
/** The minimum vertical and horizontal distances between labels, in per cent of the chart. */
const [LINE, COLUMN] = [5, 11];

/**
 * @param {RankedBot} bot
 * @param {RankedBot[]} rungs best first
 */
export function versionsChart({ name, versions }, rungs) {
  const low = versions.reduce((least, it) => Math.min(least, it.rating_low), Infinity) - 60;
  const high = versions.reduce((most, it) => Math.max(most, it.rating_high), -Infinity) + 60;
  const y = (/** @type {number} */ rating) =>
    BOTTOM - ((BOTTOM - TOP) * (rating - low)) / (high - low);
  const width = (RIGHT - LEFT) / versions.length;
  const x = (/** @type {number} */ index) => `${LEFT + width * (index + 0.5)}%`;

  const marks = versions.flatMap((it, index) => {
    const [cx, cy] = [x(index), `${y(it.rating)}%`];
    const from = index > 0 && { x1: x(index - 1), y1: `${y(versions[index - 1].rating)}%` };
    const [y1, y2] = [it.rating_low, it.rating_high].map((end) => `${y(end)}%`);
    const title = `Version ${it.version}: ${figure(it)}, ${count(it.games, "game")}`;
    const isLabelled = (versions.length - 1 - index) % Math.ceil(COLUMN / width) === 0;
    return [
      from && svg("line", { class: "step", ...from, x2: cx, y2: cy }),
      svg("line", { class: "interval", x1: cx, x2: cx, y1, y2 }),
      svg("circle", { cx, cy, r: 5 }, svg("title", {}, title)),
      isLabelled && svg("text", { class: "version", x: cx, y: "92%" }, `v${it.version}`),
      isLabelled && svg("text", { class: "version", x: cx, y: "98%" }, `${Math.round(it.rating)}`),
    ];
  });
  const inView = rungs.filter(({ rating }) => low <= rating && rating <= high);
  const label = `${name}: ${versions.map((it) => `version ${it.version}, ${figure(it)}`).join("; ")}`;
  const attributes = { id: "ladder-chart", class: "versions", role: "img", "aria-label": label };
  return svg("svg", attributes, ...rungLines(inView, y), ...marks);
}

/**
 * Draws a labelled line for each rung, skipping a rung whose label would overlap the previous
 * label.
 * @param {RankedBot[]} rungs best first
 * @param {(rating: number) => number} y
 */
function rungLines(rungs, y) {
  let last = -Infinity;
  return rungs.flatMap(({ name, rating }) => {
    if (y(rating) - last < LINE) return [];
    last = y(rating);
    const [height, end] = [`${last}%`, `${RIGHT}%`];
    const words = `${rating} ${name.replace("champion:level=", "level ")}`;
    return [
      svg("line", { class: "tick", x2: end, y1: height, y2: height }),
      svg("text", { x: end, dx: 6, y: height, dy: 4 }, words),
    ];
  });
}

/**
 * Formats a rating and its margin of error, such as "1200 ± 35", rounded as on the command line.
 * @param {{ rating: number, rating_high: number }} version
 */
export const figure = ({ rating, rating_high }) =>
  `${Math.round(rating)} ± ${Math.ceil(rating_high - rating)}`;
