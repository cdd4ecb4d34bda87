/** @import { Position } from "../board/element.js" */
/** @import { Cell, Variant } from "../common/protocol.js" */

const SMALLEST = 3;
const LARGEST = 10;

/**
 * Returns the nearest variant that can be played: the line is shortened to fit the board.
 * @param {Variant} wanted
 * @returns {Variant}
 */
export function nearestVariant(wanted) {
  const width = clamp(wanted.width, LARGEST);
  const height = clamp(wanted.height, LARGEST);
  return { width, height, lineLength: clamp(wanted.lineLength, Math.min(width, height)) };
}

/**
 * Reads the variant that a button stands for.
 * @param {HTMLElement} button
 * @returns {Variant}
 */
export function variantOf({ dataset }) {
  return { width: Number(dataset.width), height: Number(dataset.height), lineLength: Number(dataset.lineLength) };
}

/**
 * Returns a position that shows what it takes to win: a diagonal of X, with O beside it.
 * @param {Variant} variant
 * @returns {Position}
 */
export function exampleWin({ width, height, lineLength }) {
  const left = Math.floor((width - lineLength) / 2);
  const top = Math.floor((height - lineLength) / 2);
  /** @type {Cell[]} */
  const line = Array.from({ length: lineLength }, (_, i) => [left + i, top + i]);
  /** @type {Cell[]} */
  const moves = line.flatMap(([x, y], i) => [[x, y], i % 2 ? [x, y + 1] : [x + 1, y]]);
  moves.pop(); // O has no reply to the winning move.
  const board = Array.from({ length: height }, () => Array(width).fill(""));
  moves.forEach(([x, y], i) => (board[y][x] = i % 2 ? "O" : "X"));
  return { width, height, board, moves, line };
}

/**
 * @param {number} value
 * @param {number} largest
 */
function clamp(value, largest) {
  return Math.max(SMALLEST, Math.min(value, largest));
}
