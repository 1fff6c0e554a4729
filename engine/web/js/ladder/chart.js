// Draws the chart of a bot's rating in each of its versions.

import { html, svg } from "../dom.js";
import { botLabel } from "../format.js";

/** @typedef {{ version: number, rating: number, rating_low: number, rating_high: number }} Rated */
/** @typedef {{ name: string, rating: number }} Landmark */

/** The distances between the ticks of the rating axis, of which the smallest that fits is used. */
const STEPS = [25, 50, 100, 200, 500, 1000];
const MAX_TICKS = 5;
/** The room above and below the intervals, in rating points. */
const MARGIN = 40;
/** The minimum distance between two landmarks' labels, in per cent of the plot's height. */
const LINE = 9;
/** How many versions get a label, in a narrow chart and in a wide one. ladder.css shows one set. */
const MAX_LABELS = { narrow: 6, wide: 15 };

/**
 * Draws up to 50 versions legibly, at any width from 340 pixels. The custom property
 * `--plot-height` sets the height.
 * @param {Rated[]} versions oldest first, and at least one
 * @param {{ name?: string, landmarks?: Landmark[] }} [options] `name` is the bot's name, for screen
 *   readers. `landmarks` are other bots, best first, whose ratings are drawn as labelled lines.
 */
export function versionsChart(versions, { name = "Ratings", landmarks = [] } = {}) {
  const low = versions.reduce((least, it) => Math.min(least, it.rating_low), Infinity) - MARGIN;
  const high = versions.reduce((most, it) => Math.max(most, it.rating_high), -Infinity) + MARGIN;
  const y = (/** @type {number} */ rating) => (100 * (high - rating)) / (high - low);
  const x = (/** @type {number} */ index) => `${(100 * (index + 0.5)) / versions.length}%`;
  const radius = Math.max(1.5, Math.min(5, 70 / versions.length));

  const marks = versions.flatMap((it, index) => {
    const [cx, cy] = [x(index), `${y(it.rating)}%`];
    const from = index > 0 && { x1: x(index - 1), y1: `${y(versions[index - 1].rating)}%` };
    const [y1, y2] = [it.rating_low, it.rating_high].map((end) => `${y(end)}%`);
    const title = svg("title", {}, `Version ${it.version}: ${figure(it)}`);
    return [
      from && svg("line", { class: "step", ...from, x2: cx, y2: cy }),
      svg("line", { class: "interval", x1: cx, x2: cx, y1, y2 }),
      svg("circle", { cx, cy, r: radius }, title),
    ];
  });
  const labels = Object.entries(MAX_LABELS).map(([width, most]) =>
    svg("g", { class: `versions-${width}` }, ...versionLabels(versions, most, x)),
  );
  const inView = landmarks.filter(({ rating }) => low <= rating && rating <= high);
  const label = `${name}: ${versions.map((it) => `version ${it.version}, ${figure(it)}`).join("; ")}`;
  const plot = svg(
    "svg",
    { role: "img", "aria-label": label },
    ...axis(low, high, y),
    ...landmarkLines(inView, y),
    ...marks,
    ...labels,
  );
  const look = inView.length > 0 ? "rating-chart has-landmarks" : "rating-chart";
  const chart = html("figure", { class: look }, plot);
  chart.style.setProperty("--interval-width", `${1.2 * radius}px`);
  return chart;
}

/**
 * Writes the number and the rating under evenly spaced versions, including the latest.
 * @param {Rated[]} versions
 * @param {number} most
 * @param {(index: number) => string} x
 */
function versionLabels(versions, most, x) {
  const stride = Math.ceil(versions.length / most);
  return versions.flatMap(({ version, rating }, index) => {
    if ((versions.length - 1 - index) % stride !== 0) return [];
    const place = { x: x(index), y: "100%" };
    return [
      svg("text", { ...place, dy: 16 }, `v${version}`),
      svg("text", { ...place, dy: 31, class: "rating" }, `${Math.round(rating)}`),
    ];
  });
}

/**
 * @param {number} low
 * @param {number} high
 * @param {(rating: number) => number} y
 */
function axis(low, high, y) {
  const step = STEPS.find((it) => (high - low) / it <= MAX_TICKS) ?? 5000;
  const first = Math.ceil(low / step);
  const length = Math.floor(high / step) - first + 1;
  return Array.from({ length }, (_, index) => (first + index) * step).flatMap((rating) => {
    const height = `${y(rating)}%`;
    return [
      svg("line", { class: "tick", x2: "100%", y1: height, y2: height }),
      svg("text", { class: "scale", x: -6, y: height, dy: 4 }, `${rating}`),
    ];
  });
}

/**
 * Draws a labelled line for each landmark, skipping one whose label would overlap the previous one.
 * @param {Landmark[]} landmarks best first
 * @param {(rating: number) => number} y
 */
function landmarkLines(landmarks, y) {
  let last = -Infinity;
  return landmarks.flatMap(({ name, rating }) => {
    if (y(rating) - last < LINE) return [];
    last = y(rating);
    const height = `${last}%`;
    return [
      svg("line", { class: "landmark", x2: "100%", y1: height, y2: height }),
      svg("text", { x: "100%", dx: 6, y: height, dy: 4 }, botLabel(name)),
    ];
  });
}

/**
 * Formats a rating and its margin of error, such as "1200 ± 35", rounded as on the command line.
 * @param {{ rating: number, rating_high: number }} version
 */
export const figure = ({ rating, rating_high }) =>
  `${Math.round(rating)} ± ${Math.ceil(rating_high - rating)}`;
