// Puts the server's analysis into words, and shows its strip.

import { cellName } from "../board/cells.js";
import { find } from "../common/dom.js";

/** @import { Cell, Mark } from "../common/protocol.js" */
/** @import { Strip } from "../strip/element.js" */
/** @import { GameView } from "./view.js" */

/** @typedef {{lead: number, proved: boolean}} Standing From -1, a win for O, to 1, a win for X. */

/**
 * @typedef {object} Analysis
 * @property {"losing_move" | "missed_win" | "drawn_when_won" | "lost_from_start" | "nothing"} finding
 * @property {boolean} proved
 * @property {number} [number]
 * @property {Mark} [mark]
 * @property {Cell} [better]
 * @property {"WIN" | "TIE" | "UNKNOWN"} [betterValue]
 * @property {Standing[]} positions
 */

const BETTER = { WIN: "wins (proved)", TIE: "holds a tie (proved)", UNKNOWN: "looks better (estimated)" };

/**
 * @param {Analysis} analysis
 * @param {{width: number, height: number}} size
 */
export function describeAnalysis({ finding, proved, number, mark, better, betterValue = "UNKNOWN" }, size) {
  const certainty = proved ? "(proved)" : "(estimated)";
  if (finding === "lost_from_start") return `No move could have saved this game ${certainty}.`;
  if (finding === "drawn_when_won") return `The draw was agreed when ${mark} could force a win ${certainty}.`;
  if (!better) return `No move decided this game ${certainty}.`;
  const harm = finding === "missed_win" ? "missed a win" : "lost the game";
  return `${mark}’s move ${number} ${harm} ${certainty}. The dotted mark, ${cellName(better, size)}, ${BETTER[betterValue]}.`;
}

/** @type {Promise<Strip> | undefined} Loaded with the first analysis. */
let strip;

/**
 * Shows who stood better after each move, once the game has been analysed.
 * @param {HTMLElement} page
 * @param {GameView} view
 * @param {(moves: number) => void} goTo
 */
export function drawStrip(page, { analysis, shown, state }, goTo) {
  if (analysis) strip ??= loadStrip(page, goTo);
  strip?.then((element) => {
    element.hidden = !analysis;
    if (analysis) element.show(analysis.positions, shown ?? state.moves.length);
  }, () => (strip = undefined));
}

/**
 * @param {HTMLElement} page
 * @param {(moves: number) => void} goTo
 */
async function loadStrip(page, goTo) {
  const module = await import("../strip/element.js");
  await module.loadStyles();
  const element = new module.Strip(goTo);
  find(page, ".tools", HTMLElement).prepend(element);
  return element;
}
