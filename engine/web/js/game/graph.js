// The graph of who leads, with the costly moves marked.

/** @import { Side } from "../types.js" */
/** @import { Review } from "./analysis.js" */
import { byId, chip, html, set, svg, update } from "../dom.js";
import { SIDES, colour, count } from "../words.js";

const [WIDTH, HEIGHT, PADDING] = [340, 96, 6];
const MIDDLE = HEIGHT / 2;

export class Graph {
  #element = byId("graph", SVGSVGElement);
  #moves = 1;

  /** @param {(at: number) => void} onPick */
  constructor(onPick) {
    /** @param {PointerEvent} event */
    const pick = ({ clientX, buttons }) => {
      if (buttons !== 1) return;
      const { left, width } = this.#element.getBoundingClientRect();
      const share = (((clientX - left) / width) * WIDTH - PADDING) / (WIDTH - 2 * PADDING);
      onPick(Math.round(Math.min(Math.max(share, 0), 1) * this.#moves));
    };
    this.#element.addEventListener("pointerdown", pick);
    this.#element.addEventListener("pointermove", pick);
  }

  /**
   * @param {Review | undefined} review nothing while the engine is at work
   * @param {number} at
   */
  show(review, at) {
    if (!review) {
      this.#moves = at;
      set(this.#element, { "aria-label": "The graph is being worked out" });
      update(this.#element);
      update(byId("costs"), "Working out the graph…");
      return;
    }
    const { leads, slips } = review;
    this.#moves = slips.length;
    const most = Math.max(10, Math.ceil(Math.max(...leads.map(Math.abs)) / 10) * 10);
    const x = (/** @type {number} */ at) => PADDING + (at / slips.length) * (WIDTH - 2 * PADDING);
    const y = (/** @type {number} */ lead) => MIDDLE - (lead / most) * (MIDDLE - PADDING);
    const [top, bottom] = [`M${x(0)} ${MIDDLE}`, `L${x(slips.length)} ${MIDDLE}z`];
    const area = top + leads.map((lead, at) => `L${x(at)} ${y(lead)}`).join("") + bottom;
    // A nested viewport shows only its own half of the area.
    const half = (/** @type {Side} */ side) => {
      const box = { y: side * MIDDLE, width: WIDTH, height: MIDDLE };
      const path = svg("path", { class: colour(side).toLowerCase(), d: area });
      return svg("svg", { ...box, viewBox: `0 ${box.y} ${WIDTH} ${MIDDLE}` }, path);
    };
    const marks = slips.map(
      (slip, at) =>
        slip && svg("circle", { class: slip.grade, cx: x(at + 1), cy: y(leads[at + 1]), r: 3.5 }),
    );
    set(this.#element, {
      "aria-label": "Graph of the lead. The list of moves marks the costly ones.",
    });
    update(
      this.#element,
      ...SIDES.map(half),
      svg("path", { class: "axis", d: `M0 ${MIDDLE}H${WIDTH}` }),
      svg("text", { x: PADDING + 4, y: 13 }, `Black +${most}`),
      svg("text", { x: PADDING + 4, y: HEIGHT - 6 }, `White +${most}`),
      svg("path", { class: "now", d: `M${x(at)} 0V${HEIGHT}` }),
      ...marks,
    );
    update(byId("costs"), ...SIDES.map((side) => costs(side, review)));
  }
}

/**
 * @param {Side} side
 * @param {Review} review
 */
function costs(side, { slips }) {
  const own = slips.filter((slip) => slip?.side === side).length;
  const name = html("span", { class: "unseen" }, `${colour(side)}: `);
  return html("span", {}, chip(side), name, ` ${count(own, "costly move")}`);
}
