import { find } from "../common/dom.js";
import { variantKey } from "./variant.js";

/** @import { Variant } from "../common/protocol.js" */

/** @type {Record<string, string[]>} Each sentence, with the boards that it is true of. */
const OUTLOOKS = JSON.parse(find(document, "#outlooks", HTMLScriptElement).text);

/** @param {string} outlook */
export function isUnfair(outlook) {
  return outlook.startsWith("Unfair");
}

/**
 * Returns what is proved about a board.
 * @param {Variant} variant
 */
export function outlookOf(variant) {
  const board = variantKey(variant);
  return Object.keys(OUTLOOKS).find((outlook) => OUTLOOKS[outlook].includes(board)) ?? "We have no proof of who wins";
}

/**
 * Says whether strangers play a board under the swap rule: if X is proved to win it, or it holds a board of 15×15.
 * @param {Variant} variant
 */
export function needsSwap(variant) {
  return isUnfair(outlookOf(variant)) || Math.min(variant.width, variant.height) >= 15;
}
