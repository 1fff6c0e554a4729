// Draws the graph of which side leads after each move, with mistakes and blunders marked.

/** @import { SideNumber, StudyAnswer } from "../types.js" */
import { byId, set, svg, update } from "../dom.js";
import { SIDES, colour } from "../format.js";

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
   * @param {StudyAnswer | undefined} appraisal `undefined` until the first analysis arrives
   * @param {number} at
   */
  show(appraisal, at) {
    if (!appraisal) {
      this.#moves = at;
      set(this.#element, { "aria-label": "Calculating the graph" });
      update(this.#element);
      return;
    }
    const leads = appraisal.leads.map(({ discs }) => discs);
    const moves = (this.#moves = leads.length - 1);
    const most = Math.max(10, Math.ceil(Math.max(...leads.map(Math.abs)) / 10) * 10);
    const x = (/** @type {number} */ at) => PADDING + (at / moves) * (WIDTH - 2 * PADDING);
    const y = (/** @type {number} */ lead) => MIDDLE - (lead / most) * (MIDDLE - PADDING);
    const [top, bottom] = [`M${x(0)} ${MIDDLE}`, `L${x(moves)} ${MIDDLE}z`];
    const area = top + leads.map((lead, at) => `L${x(at)} ${y(lead)}`).join("") + bottom;
    // Draw the area once in each side's colour. A nested `<svg>` clips each copy to that side's
    // half.
    const half = (/** @type {SideNumber} */ side) => {
      const box = { y: side * MIDDLE, width: WIDTH, height: MIDDLE };
      const path = svg("path", { class: colour(side).toLowerCase(), d: area });
      return svg("svg", { ...box, viewBox: `0 ${box.y} ${WIDTH} ${MIDDLE}` }, path);
    };
    const marks = appraisal.comments.map(
      ({ at, mark }) =>
        mark && svg("circle", { class: mark, cx: x(at + 1), cy: y(leads[at + 1]), r: 3.5 }),
    );
    const estimated = appraisal.leads.findLastIndex(({ exact }) => !exact);
    const border = x(Math.min(estimated + 1, moves));
    const isRoomy = border > WIDTH / 3;
    set(this.#element, {
      "aria-label": "Graph of the lead. The list of moves marks the mistakes.",
    });
    update(
      this.#element,
      ...SIDES.map(half),
      svg("path", { class: "axis", d: `M0 ${MIDDLE}H${WIDTH}` }),
      svg("text", { x: PADDING + 4, y: 13 }, `Black +${most}`),
      svg("text", { x: PADDING + 4, y: HEIGHT - 6 }, `White +${most}`),
      estimated >= 0 && svg("path", { class: "border", d: `M${border} 0V${HEIGHT}` }),
      isRoomy && svg("text", { class: "estimated", x: border - 4, y: HEIGHT - 6 }, "← estimates"),
      svg("path", { class: "now", d: `M${x(at)} 0V${HEIGHT}` }),
      ...marks,
    );
  }
}
