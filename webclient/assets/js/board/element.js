import { find } from "../common/dom.js";
import { Cells } from "./cells.js";
import { drawPosition } from "./drawing.js";

/** @import { Cell, Mark } from "../common/protocol.js" */
/** @import { CellPicker } from "./cells.js" */

/**
 * @typedef {object} Position
 * @property {number} width
 * @property {number} height
 * @property {(Mark | "")[][]} board
 * @property {Cell[]} moves
 * @property {Cell[]} [line]
 * @property {{mark: Mark, cell: Cell}} [pending] A move that the server has yet to confirm.
 * @property {{mark: Mark, cell: Cell}} [chosen] A move that another tap will play.
 * @property {{mark: Mark, cell: Cell}} [hint] A move that would have been better.
 * @property {Mark} [playable] The mark that picking a cell would place, if any.
 */

/** <ttt-board> shows a position, at the size of its container. It knows no rules. */
export class BoardElement extends HTMLElement {
  #svg = find(this, "svg", SVGSVGElement);
  /** @type {Cells | undefined} */
  #cells;

  /**
   * Turns the picture into a grid that can be explored and played on. Its size is then fixed.
   * @param {{width: number, height: number}} size
   * @param {CellPicker} pick
   */
  enableInput(size, pick) {
    this.#cells = new Cells(size, pick);
    this.append(this.#cells.element);
  }

  /** @param {Position} position */
  show(position) {
    drawPosition(this.#svg, position);
    this.#cells?.update(position);
  }

  focus() {
    this.#cells?.focus();
  }
}

customElements.define("ttt-board", BoardElement);
