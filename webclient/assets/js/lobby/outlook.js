import { find } from "../common/dom.js";

/** @import { Variant } from "../common/protocol.js" */

/** @type {Record<string, string[]>} Each sentence, with the boards that it is true of. */
const OUTLOOKS = JSON.parse(find(document, "#outlooks", HTMLScriptElement).text);

/** @param {string} outlook */
export function isUnfair(outlook) {
  return outlook.startsWith("Unfair");
}

/**
 * Returns what the server has proved about a board.
 * @param {Variant} variant
 */
export function outlookOf({ width, height, lineLength }) {
  const board = `${width} ${height} ${lineLength}`;
  return Object.keys(OUTLOOKS).find((outlook) => OUTLOOKS[outlook].includes(board)) ?? "";
}
