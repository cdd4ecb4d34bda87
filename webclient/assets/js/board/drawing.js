// Updates the SVG that the "board" template rendered. One unit is one cell.

import { find } from "../common/dom.js";
import { isLarge } from "../common/variant.js";

/** @import { Cell, Mark } from "../common/protocol.js" */
/** @import { Position } from "./element.js" */

const SVG = "http://www.w3.org/2000/svg";

/**
 * @param {SVGSVGElement} svg
 * @param {Position} position
 */
export function drawPosition(svg, { width, height, board, moves, line = [], hint, chosen, pending = chosen ?? hint }) {
  const last = moves.at(-1);
  const [from, to] = [line.at(0), line.at(-1)];
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  svg.classList.toggle("large", isLarge({ width, height }));
  setPath(svg, ".guides", chosen ? `M${chosen.cell[0]} 0h1v${height}h-1zM0 ${chosen.cell[1]}h${width}v1h-${width}z` : "");
  setPath(svg, ".grid", gridPath(width, height));
  setPath(svg, ".last-move", last ? `M${last[0]} ${last[1]}h1v1h-1z` : "");
  setPath(svg, ".winning-line", from && to ? `M${centre(from)}L${centre(to)}` : "");
  patchChildren(find(svg, ".marks", SVGGElement), moves.map(([x, y]) => placeMark(board[y][x], [x, y])));
  patchChildren(find(svg, ".pending", SVGGElement), pending ? [placeMark(pending.mark, pending.cell)] : []);
}

/**
 * @param {number} width
 * @param {number} height
 */
function gridPath(width, height) {
  let path = "";
  for (let x = 1; x < width; x++) path += `M${x} 0V${height}`;
  for (let y = 1; y < height; y++) path += `M0 ${y}H${width}`;
  return path;
}

/** @param {Cell} cell */
function centre([x, y]) {
  return `${x + 0.5} ${y + 0.5}`;
}

/**
 * @param {SVGSVGElement} svg
 * @param {string} selector
 * @param {string} path
 */
function setPath(svg, selector, path) {
  find(svg, selector, SVGPathElement).setAttribute("d", path);
}

/**
 * @param {Mark | ""} mark
 * @param {Cell} cell
 */
function placeMark(mark, cell) {
  const shape = document.createElementNS(SVG, "use");
  shape.setAttribute("class", `mark ${mark}`);
  shape.setAttribute("href", `#mark-${mark}`);
  const place = document.createElementNS(SVG, "g");
  place.setAttribute("transform", `translate(${centre(cell)})`);
  place.append(shape);
  return place;
}

/**
 * Keeps the children that are already right, so that only new marks are animated.
 * @param {Element} parent
 * @param {Element[]} wanted
 */
function patchChildren(parent, wanted) {
  let kept = 0;
  while (wanted[kept]?.isEqualNode(parent.children.item(kept))) kept++;
  while (parent.children.length > kept) parent.lastElementChild?.remove();
  parent.append(...wanted.slice(kept));
}
