/** The rules that both peers enforce. A cell holds 0, or 1 for X and 2 for O. */

/** @typedef {{width: number, height: number, lineLength: number}} Variant */

const directions = [[1, 0], [0, 1], [1, 1], [1, -1]];

/**
 * @param {Variant} variant
 * @param {ArrayLike<number>} cells
 * @param {number} x
 * @param {number} y
 * @returns {number} the cell's mark, or -1 if there is no such cell
 */
export function markAt({ width, height }, cells, x, y) {
  const inside = Number.isInteger(x) && Number.isInteger(y) && x >= 0 && x < width && y >= 0 && y < height;
  return inside ? cells[y * width + x] : -1;
}

/**
 * @param {Variant} variant
 * @param {ArrayLike<number>} cells
 * @param {number} x
 * @param {number} y
 * @param {number} mark
 * @returns {boolean} whether that mark on the cell makes a line
 */
export function wins(variant, cells, x, y, mark) {
  for (const [dx, dy] of directions) {
    let ahead = 1;
    let behind = 1;
    while (markAt(variant, cells, x + ahead * dx, y + ahead * dy) === mark) ahead++;
    while (markAt(variant, cells, x - behind * dx, y - behind * dy) === mark) behind++;
    if (ahead + behind - 1 >= variant.lineLength) return true;
  }
  return false;
}

/** @returns {Variant} the one that the program's arguments give */
export function chosenVariant() {
  const [width, height, lineLength] = process.argv.slice(2).map(Number);
  return { width, height, lineLength };
}
