// Draws the board as an SVG grid that works with a pointer, a keyboard and screen readers.

/** @import { BoardLayout, MoveValue, PositionDetails } from "../types.js" */
/** @import { Disc } from "./cell.js" */
import { fill, onChoice, set, svg } from "../dom.js";
import { boardName } from "../format.js";
import { Cell } from "./cell.js";
import { geometryOf } from "./geometry.js";

/** @type {Record<string, Disc>} */
const DISCS = { X: "black", O: "white", "-": "empty" };
/** @type {Record<string, number[]>} The rows and columns by which each arrow key moves. */
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

/**
 * @typedef {object} Scene
 * @property {BoardLayout} board
 * @property {PositionDetails} position
 * @property {string | undefined} last the cell where the latest disc was placed
 * @property {boolean} playable whether the user may move
 * @property {boolean} showsStable
 * @property {MoveValue[]} values the value of each legal move, best first
 * @property {string | undefined} hint
 * @property {string} [played] the move that a tested bot made in this position
 * @property {string} [asked] the move that the bot's present code makes there
 */

export class BoardView {
  #element;
  /** @type {Cell[]} */
  #cells = [];
  /** @type {Scene | undefined} */
  #scene;
  /**
   * The keyboard cursor: the cell that gets the focus when Tab enters the board.
   * @type {Cell | undefined}
   */
  #cursor;
  /** @type {Cell | undefined} The cell whose move is previewed. */
  #previewed;

  /**
   * @param {SVGSVGElement} board
   * @param {(move: string) => void} onMove
   */
  constructor(board, onMove) {
    /** @param {string | undefined} name */
    const play = (name) => {
      if (name && this.#scene?.playable && name in this.#scene.position.placements) onMove(name);
    };
    this.#element = board;
    onChoice(board, play);
    // A click clears the focus, so that the arrow keys step through the game's moves instead of
    // moving the cursor on the board.
    board.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    });
    board.addEventListener("pointerover", ({ target }) => this.#preview(this.#cellOf(target)));
    board.addEventListener("pointerleave", () => this.#preview(undefined));
    board.addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      const next = this.#cursor && this.#towards(event.key, this.#cursor);
      if (next) this.focus(next);
      else if (event.key === "Enter" || event.key === " ") play(this.#cursor?.name);
      else return;
      event.preventDefault();
    });
  }

  /** @param {Scene} scene */
  show(scene) {
    const { board, position, values } = scene;
    if (board !== this.#scene?.board) this.#build(board);
    const discs = (/** @type {PositionDetails} */ { discs }) => discs[0] + discs[1];
    const isNextMove = this.#scene && discs(position) === discs(this.#scene.position) + 1;
    const origin = isNextMove ? this.#cells.find(({ name }) => name === scene.last) : undefined;
    this.#scene = scene;
    this.#element.style.setProperty("--mover", position.side ? "var(--white)" : "var(--black)");
    this.#cells.forEach((cell, index) => {
      const turns = scene.playable || values.length ? position.placements[cell.name] : undefined;
      const value = values.find(({ move }) => move === cell.name);
      const state = {
        disc: DISCS[position.position[index]],
        turns,
        value,
        playable: scene.playable && turns !== undefined,
        last: cell.name === scene.last,
        stable: scene.showsStable && position.stable.includes(cell.name),
        hinted: cell.name === scene.hint,
        played: cell.name === scene.played,
        asked: cell.name === scene.asked,
        best: value !== undefined && value.discs === values[0].discs,
      };
      cell.show(state, origin);
    });
    this.#preview(this.#previewed);
  }

  /** @param {Cell | undefined} [cell] */
  focus(cell = this.#cursor) {
    this.#moveCursor(cell);
    cell?.element.focus();
    this.#preview(cell);
  }

  focusNextLegal() {
    const after = this.#cells.findIndex((cell) => cell === this.#cursor) + 1;
    const cells = [...this.#cells.slice(after), ...this.#cells.slice(0, after)];
    this.focus(cells.find(({ name }) => this.#scene?.position.placements[name]));
  }

  /** @param {BoardLayout} board */
  #build(board) {
    const geometry = geometryOf(board);
    this.#cells = board.cells.map((place) => new Cell(place, geometry));
    const rows = [...Map.groupBy(this.#cells, ({ row }) => row).values()];
    const label = `${boardName(board.game)} board`;
    const kind = geometry.namesCells ? "board hex" : "board";
    set(this.#element, { viewBox: geometry.viewBox, class: kind, "aria-label": label });
    fill(
      this.#element,
      svg("g", { "aria-hidden": "true" }, ...geometry.surround),
      ...rows.map((row) => svg("g", { role: "row" }, ...row.map(({ element }) => element))),
    );
    const middle = rows[(rows.length - 1) >> 1];
    this.#moveCursor(middle[(middle.length - 1) >> 1]);
    this.#scene = this.#previewed = undefined;
  }

  /** @param {Cell | undefined} cell */
  #moveCursor(cell) {
    this.#cursor?.element.setAttribute("tabindex", "-1");
    cell?.element.setAttribute("tabindex", "0");
    this.#cursor = cell;
  }

  /**
   * Previews a move on the cell `aimed`: shows a faint disc there, and marks the discs that would
   * flip.
   * @param {Cell | undefined} aimed
   */
  #preview(aimed) {
    this.#previewed = aimed;
    const turns = aimed && this.#scene?.playable && this.#scene.position.placements[aimed.name];
    for (const cell of this.#cells) {
      cell.element.classList.toggle("aimed", !!turns && cell === aimed);
      cell.element.classList.toggle("turning", !!turns && turns.includes(cell.name));
    }
  }

  /** @param {EventTarget | null} target */
  #cellOf(target) {
    return this.#cells.find(({ element }) => target instanceof Node && element.contains(target));
  }

  /**
   * The cell that an arrow key moves the cursor to. On the hex board, up and down alternate between
   * left and right neighbours, so that the cursor stays near one vertical line.
   * @param {string} key
   * @param {Cell} from
   */
  #towards(key, from) {
    const step = ARROWS[key];
    if (!step) return undefined;
    const [rows, columns] = step;
    const row = this.#cells.filter((cell) => cell.row === from.row + rows);
    if (columns) return row[row.indexOf(from) + columns] ?? from;
    const x = from.centre.x + (from.row % 2 ? -1 : 1);
    const miss = (/** @type {Cell} */ cell) => Math.abs(cell.centre.x - x);
    return row.sort((a, b) => miss(a) - miss(b))[0] ?? from;
  }
}
