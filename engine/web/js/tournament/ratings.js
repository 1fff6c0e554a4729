// Plots each bot's Elo rating with its 95% confidence interval.

/** @import { TournamentReport } from "../types.js" */
import { html, svg } from "../dom.js";
import { signed } from "../format.js";
import { breakableName } from "./names.js";

const STEPS = [10, 25, 50, 100, 200, 250, 500, 1000, 2000];
const MAX_STEPS = 6;
/** If the axis has more ticks than this, a narrow screen labels only every second tick. */
const MAX_LABELS = 3;

/** @param {TournamentReport} report */
export function ratingsPlot({ standings, ratings }) {
  if (ratings.every((rating) => rating === null)) return [];
  const ends = standings.flatMap((it) => [it.rating_low ?? 0, it.rating_high ?? 0]);
  const [low, high] = [Math.min(-10, ...ends), Math.max(10, ...ends)];
  const step = STEPS.find((step) => (high - low) / step <= MAX_STEPS) ?? 5000;
  const first = Math.ceil(low / step);
  const length = Math.floor(high / step) - first + 1;
  const ticks = Array.from({ length }, (_, index) => (first + index) * step);
  const x = (/** @type {number} */ rating) => `${(100 * (rating - low)) / (high - low)}%`;

  const rows = standings.flatMap(({ name, rating, rating_low, rating_high }, place) => {
    const grid = ticks.map((it) =>
      svg("line", { class: "tick", x1: x(it), x2: x(it), y2: "100%" }),
    );
    const isRated = rating !== null && rating_low !== null && rating_high !== null;
    const y = "50%";
    const marks = isRated
      ? [
          svg("line", { class: "interval", x1: x(rating_low), x2: x(rating_high), y1: y, y2: y }),
          svg("circle", { cx: x(rating), cy: y, r: 5 }),
        ]
      : [];
    return [
      html("span", {}, ...breakableName(name)),
      svg("svg", { "aria-hidden": "true" }, ...grid, ...marks),
      html("small", {}, ratings[place] ?? "no rating"),
    ];
  });
  const isMinor = (/** @type {number} */ tick) => length > MAX_LABELS && (tick / step) % 2 !== 0;
  const labels = ticks.map((it) =>
    svg("text", { class: isMinor(it) && "minor", x: x(it), y: 16 }, signed(it)),
  );
  const axis = svg("svg", { "aria-hidden": "true" }, ...labels);
  return [
    html("h3", {}, "Elo ratings. Each line shows the margin of error"),
    html("div", { class: "ratings" }, ...rows, html("span"), axis),
  ];
}
