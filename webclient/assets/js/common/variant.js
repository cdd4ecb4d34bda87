/** @import { Variant } from "./protocol.js" */

/** The longest side of a board that has no rule. */
export const LARGEST_CLASSIC = 10;

/** @param {{width: number, height: number}} size */
export function isLarge({ width, height }) {
  return Math.max(width, height) > LARGEST_CLASSIC;
}

/**
 * Gives a board the rule that the server names it by.
 * @param {Variant} size
 * @param {boolean} exact Whether only exactly five win.
 * @returns {Variant}
 */
export function withRule(size, exact) {
  if (exact) return { ...size, rule: "exact" };
  return { ...size, rule: isLarge(size) ? "freestyle" : undefined };
}

/** @param {Variant} variant */
export function winningLine({ lineLength, rule }) {
  return `${rule === "exact" ? "exactly " : ""}${lineLength} in a row`;
}

/**
 * Matches Variant.String in package rules.
 * @param {Variant} variant
 */
export function variantName(variant) {
  return `${variant.width}×${variant.height}, ${winningLine(variant)}`;
}
