// Draws one cell of the board, with its disc, its markers and its label for screen readers.

/** @import { BoardLayout, MoveValue } from "../types.js" */
/** @import { Geometry } from "./geometry.js" */
import { set, svg } from "../dom.js";
import { count, signed } from "../format.js";
import { land, turn } from "./animation.js";
import { CELL } from "./geometry.js";

const DISC_RADIUS = 40;
/** The word under a value, for each certainty. */
const PROOFS = {
  estimate: "estimate",
  probable: "probably",
  almost_certain: "probably",
  exact: "exact",
};

/** @typedef {"black" | "white" | "empty"} Disc */

/**
 * @typedef {object} CellState
 * @property {Disc} disc
 * @property {string[] | undefined} turns the discs that a move here would flip; `undefined` if the
 *   move is illegal
 * @property {MoveValue | undefined} value
 * @property {boolean} playable
 * @property {boolean} last
 * @property {boolean} stable
 * @property {boolean} hinted
 * @property {boolean} played
 * @property {boolean} asked
 * @property {boolean} best
 */

export class Cell {
  #faces = {
    black: svg("circle", { class: "face black", r: DISC_RADIUS }),
    white: svg("circle", { class: "face white", r: DISC_RADIUS }),
  };
  #shade = svg("circle", { class: "shade", r: DISC_RADIUS + 1 });
  #value = svg("text", { class: "value" });
  #proof = svg("text", { class: "proof", y: 21 });
  /** @type {Disc} */
  #disc = "empty";
  /** @type {Animation[]} */
  #animations = [];

  /**
   * @param {BoardLayout["cells"][number]} place
   * @param {Geometry} geometry
   */
  constructor({ name, row, column }, geometry) {
    this.name = name;
    this.row = row;
    this.centre = geometry.centre(row, column);
    const transform = `translate(${this.centre.x} ${this.centre.y})`;
    this.element = svg(
      "g",
      { class: "cell", role: "gridcell", tabindex: -1, "data-key": name, transform },
      geometry.outline({ class: "tile" }, 0),
      svg("circle", { class: "dot", r: geometry.namesCells ? 24 : 12 }),
      svg("circle", { class: "ghost", r: DISC_RADIUS }),
      this.#shade,
      this.#faces.black,
      this.#faces.white,
      svg("path", { class: "stable", d: "M0-13L13 0 0 13-13 0z" }),
      svg("circle", { class: "turns", r: 12 }),
      svg("circle", { class: "ring", r: DISC_RADIUS - 2 }),
      geometry.namesCells && svg("text", { class: "name" }, name),
      this.#value,
      this.#proof,
      geometry.outline({ class: "cursor" }, 3),
    );
  }

  /**
   * @param {CellState} state
   * @param {Cell | undefined} origin the cell just played, from which the flips spread; `undefined`
   *   for no animation
   */
  show(state, origin) {
    const { disc, turns, value, playable, last, stable, hinted, played, asked, best } = state;
    if (disc !== this.#disc) this.#change(disc, origin);
    const exact = value?.exact ?? false;
    const flags = { playable, last, hinted, played, asked, best, exact, "is-stable": stable };
    for (const [name, on] of Object.entries({ ...flags, legal: !!turns, valued: !!value })) {
      this.element.classList.toggle(name, on);
    }
    this.#value.textContent = value ? ` ${signed(value.discs)}` : "";
    this.#proof.textContent = value ? ` ${PROOFS[value.certainty]}` : "";
    const words = [
      this.name,
      value && `${signed(value.discs)} ${PROOFS[value.certainty]}`,
      turns ? `legal, flips ${count(turns.length, "disc")}` : disc,
      (best || hinted) && "best move",
      played && "played in the test",
      asked && "the bot’s move now",
      last && "last move",
      stable && "stable",
    ];
    set(this.element, { "data-disc": disc, "aria-label": words.filter(Boolean).join(", ") });
  }

  /**
   * @param {Disc} disc
   * @param {Cell | undefined} origin
   */
  #change(disc, origin) {
    const before = this.#disc;
    this.#disc = disc;
    this.#animations.forEach((animation) => animation.cancel());
    if (!origin || disc === "empty") return;
    const to = this.#faces[disc];
    const distance = Math.hypot(this.centre.x - origin.centre.x, this.centre.y - origin.centre.y);
    this.#animations =
      before === "empty"
        ? land(to)
        : turn({ from: this.#faces[before], to, shade: this.#shade }, distance / CELL);
  }
}
