// The SVG coordinates of the square and hexagonal boards. One cell is 100 units wide.

/** @import { BoardLayout } from "../types.js" */
import { svg } from "../dom.js";

export const CELL = 100;
const GAP = 2.5;
const ROW_PITCH = (CELL * Math.sqrt(3)) / 2;

/**
 * @typedef {object} Geometry
 * @property {string} viewBox
 * @property {SVGElement[]} surround the board's frame, and any row and column labels
 * @property {(row: number, column: number) => { x: number, y: number }} centre
 * @property {(attributes: { class: string }, inset: number) => SVGElement} outline creates the
 *   shape of one cell
 * @property {boolean} namesCells whether each cell displays its own name
 */

/** @type {(board: BoardLayout) => Geometry} */
export const geometryOf = (board) => (board.game === "hex" ? hexagonal(board) : square(board));

/** @type {(board: BoardLayout) => Geometry} */
function square({ width, cells }) {
  const margin = width * 4.6;
  const size = width * CELL + 2 * margin;
  /** @type {Geometry["centre"]} */
  const centre = (row, column) => ({
    x: margin + (column + 0.5) * CELL,
    y: margin + (row + 0.5) * CELL,
  });
  const coordinates = cells
    .filter(({ row, column }) => row === column)
    .flatMap(({ name, row, column }) => {
      const { x, y } = centre(row, column);
      const type = { class: "coordinate", "font-size": margin * 0.55 };
      return [
        svg("text", { ...type, x, y: margin / 2 }, name[0]),
        svg("text", { ...type, x: margin / 2, y }, name[1]),
      ];
    });
  const frame = svg("rect", { class: "frame", width: size, height: size, rx: margin / 2 });
  return {
    viewBox: `0 0 ${size} ${size}`,
    surround: [frame, ...coordinates],
    centre,
    outline(attributes, inset) {
      const side = CELL - GAP - 2 * inset;
      const corner = -side / 2;
      return svg("rect", { ...attributes, x: corner, y: corner, width: side, height: side, rx: 3 });
    },
    namesCells: false,
  };
}

/** @type {(board: BoardLayout) => Geometry} */
function hexagonal({ width }) {
  const middle = (width - 1) / 2;
  const [radius, rounding] = [(middle + 0.62) * CELL, 20];
  const [across, down] = [radius + rounding, (radius * ROW_PITCH) / CELL + rounding];
  const frame = { class: "frame", points: hexagon(radius, 0), "stroke-width": 2 * rounding };
  return {
    viewBox: `${-across} ${-down} ${2 * across} ${2 * down}`,
    surround: [svg("polygon", frame)],
    centre: (row, column) => ({
      x: (column - middle - (row - middle) / 2) * CELL,
      y: (row - middle) * ROW_PITCH,
    }),
    outline(attributes, inset) {
      const points = hexagon((CELL - GAP - 2 * inset) / Math.sqrt(3), 0.5);
      return svg("polygon", { ...attributes, points });
    },
    namesCells: true,
  };
}

/**
 * @param {number} radius
 * @param {number} twist the hexagon's rotation, in sixths of a full turn
 */
function hexagon(radius, twist) {
  const angles = [0, 1, 2, 3, 4, 5].map((corner) => ((corner + twist) * Math.PI) / 3);
  return angles.map((angle) => `${radius * Math.cos(angle)},${radius * Math.sin(angle)}`).join(" ");
}
