import { isLarge } from "../common/variant.js";

/** @import { Cell } from "../common/protocol.js" */
/** @import { Position } from "./element.js" */

/**
 * @callback CellPicker
 * @param {Cell} cell
 * @param {boolean} rough Whether a finger picked it, and it is too small to be sure that it was meant.
 * @returns {unknown}
 */

const FINGER_PX = 44;

/**
 * Names a cell for people, who count from 1. A large board has coordinates, with A1 at the top left.
 * @param {Cell} cell
 * @param {{width: number, height: number}} size
 */
export function cellName([x, y], size) {
  return isLarge(size) ? `${String.fromCharCode(65 + x)}${y + 1}` : `column ${x + 1}, row ${y + 1}`;
}

/**
 * The board's input: a grid of transparent buttons over the picture.
 * It is one stop for the Tab key, and the arrow keys move within it.
 */
export class Cells {
  element = withRole("grid");
  /** @type {HTMLButtonElement[][]} */
  #rows = [];
  /** @type {HTMLButtonElement} */
  #tabStop;
  #touched = false;

  /**
   * @param {{width: number, height: number}} size
   * @param {CellPicker} pick Called for a cell that is not disabled.
   */
  constructor({ width, height }, pick) {
    this.element.className = "cells";
    this.element.setAttribute("aria-label", "Board");
    this.element.style.setProperty("--ratio", String(width / height));
    this.element.addEventListener("pointerdown", ({ pointerType }) => (this.#touched = pointerType === "touch"));
    for (let y = 0; y < height; y++) {
      const row = this.element.appendChild(withRole("row"));
      this.#rows.push([]);
      for (let x = 0; x < width; x++) {
        const button = this.#makeButton([x, y], pick);
        row.appendChild(withRole("gridcell")).append(button);
        this.#rows[y].push(button);
      }
    }
    this.#tabStop = isLarge({ width, height }) ? this.#rows[height >> 1][width >> 1] : this.#rows[0][0];
    this.#tabStop.tabIndex = 0;
  }

  /** @param {Position} position */
  update(position) {
    this.element.dataset.playable = position.playable ?? "";
    this.#rows.forEach((row, y) => row.forEach((button, x) => {
      setAttribute(button, "aria-label", describe(position, [x, y]));
      setAttribute(button, "aria-disabled", String(!position.playable || position.board[y][x] !== ""));
    }));
  }

  focus() {
    this.#tabStop.focus();
  }

  /**
   * @param {Cell} cell
   * @param {CellPicker} pick
   */
  #makeButton(cell, pick) {
    const button = document.createElement("button");
    button.tabIndex = -1;
    button.addEventListener("click", ({ detail }) => {
      if (button.getAttribute("aria-disabled") === "false") pick(cell, detail > 0 && this.#touched && button.offsetWidth < FINGER_PX);
    });
    button.addEventListener("keydown", (event) => this.#navigate(event, cell));
    button.addEventListener("focus", () => {
      this.#tabStop.tabIndex = -1;
      this.#tabStop = button;
      button.tabIndex = 0;
    });
    return button;
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Cell} from
   */
  #navigate(event, [x, y]) {
    /** @type {Record<string, Cell | undefined>} */
    const destinations = {
      ArrowLeft: [x - 1, y],
      ArrowRight: [x + 1, y],
      ArrowUp: [x, y - 1],
      ArrowDown: [x, y + 1],
      Home: [0, y],
      End: [this.#rows[y].length - 1, y],
      PageUp: [x, 0],
      PageDown: [x, this.#rows.length - 1],
    };
    const to = destinations[event.key];
    if (!to || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.#rows[to[1]]?.[to[0]]?.focus();
  }
}

/**
 * Leaves an unchanged value alone, since most of up to 400 cells stay the same.
 * @param {Element} element
 * @param {string} name
 * @param {string} value
 */
function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** @param {string} role */
function withRole(role) {
  const element = document.createElement("div");
  element.setAttribute("role", role);
  return element;
}

/**
 * @param {Position} position
 * @param {Cell} cell
 */
function describe({ width, height, board, moves, line, pending, chosen, hint }, [x, y]) {
  /** @param {Cell | undefined} cell */
  const isHere = (cell) => cell?.[0] === x && cell[1] === y;
  const facts = [pending && isHere(pending.cell) ? `${pending.mark} pending` : board[y][x] || "empty", cellName([x, y], { width, height })];
  if (isHere(moves.at(-1))) facts.push("last move");
  if (isHere(chosen?.cell)) facts.push("chosen");
  if (isHere(hint?.cell)) facts.push("better move");
  if (line?.some(isHere)) facts.push("winning line");
  return facts.join(", ");
}
