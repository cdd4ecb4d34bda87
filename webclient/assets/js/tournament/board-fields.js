import { find } from "../common/dom.js";
import { withRule } from "../common/variant.js";

/**
 * Reads the fields of the "board-fields" template. The server checks the board.
 * @param {Element} within
 */
export function readBoard(within) {
  const [width, height, lineLength] = ["width", "height", "lineLength"].map((name) => find(within, `[name=${name}]`, HTMLInputElement).valueAsNumber);
  return withRule({ width, height, lineLength }, find(within, "[name=rule]", HTMLSelectElement).value === "exact");
}
