import { LARGEST_CLASSIC, withRule } from "../common/variant.js";

/** @import { Position } from "../board/element.js" */
/** @import { Cell, Variant } from "../common/protocol.js" */

const SMALLEST = 3;
const LARGEST_GOMOKU = 20;
export const GOMOKU_LINE = 5;

/**
 * Returns the nearest variant that can be played: the line is shortened to fit the board.
 * Only a line of five allows a side over 10, or the exact rule.
 * @param {Variant} wanted
 * @returns {Variant}
 */
export function nearestVariant(wanted) {
  const lineLength = clamp(wanted.lineLength, Math.min(wanted.width, wanted.height, LARGEST_CLASSIC));
  const gomoku = lineLength === GOMOKU_LINE;
  const [width, height] = [wanted.width, wanted.height].map((side) => clamp(side, gomoku ? LARGEST_GOMOKU : LARGEST_CLASSIC));
  return withRule({ width, height, lineLength }, gomoku && wanted.rule === "exact");
}

/**
 * Writes a variant as in "3 3 3" or "15 15 5 exact".
 * @param {Variant} variant
 */
export function variantKey({ width, height, lineLength, rule }) {
  return [width, height, lineLength, rule].join(" ").trim();
}

/**
 * Reads the variant that a button stands for.
 * @param {HTMLElement} button
 * @returns {Variant}
 */
export function variantOf({ dataset }) {
  const size = { width: Number(dataset.width), height: Number(dataset.height), lineLength: Number(dataset.lineLength) };
  return withRule(size, dataset.rule === "exact");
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
