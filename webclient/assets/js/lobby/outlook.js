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
 * Returns what is proved about a board. Under the swap rule, X's win is not the opener's.
 * @param {Variant} variant
 * @param {boolean} swap
 */
export function outlookOf(variant, swap) {
  const board = variantKey(variant);
  const proved = Object.keys(OUTLOOKS).find((outlook) => OUTLOOKS[outlook].includes(board)) ?? "We have no proof of who wins";
  return swap && isUnfair(proved) ? "X can force a win, so O may swap sides" : proved;
}

/**
 * Says whether a board has the swap rule by default, and always between strangers:
 * if X is proved to win it, or it holds a board of 15×15.
 * @param {Variant} variant
 */
export function needsSwap(variant) {
  return isUnfair(outlookOf(variant, false)) || Math.min(variant.width, variant.height) >= 15;
}
