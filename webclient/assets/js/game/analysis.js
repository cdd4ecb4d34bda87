// Puts the server's analysis into words.

import { cellName } from "../board/cells.js";

/** @import { Cell, Mark } from "../common/protocol.js" */

/**
 * @typedef {object} Analysis
 * @property {"losing_move" | "missed_win" | "drawn_when_won" | "lost_from_start" | "nothing"} finding
 * @property {boolean} proved
 * @property {number} [number]
 * @property {Mark} [mark]
 * @property {Cell} [better]
 * @property {"WIN" | "TIE" | "UNKNOWN"} [betterValue]
 */

const BETTER = { WIN: "wins (proved)", TIE: "holds a tie (proved)", UNKNOWN: "looks better (estimated)" };

/** @param {Analysis} analysis */
export function describeAnalysis({ finding, proved, number, mark, better, betterValue = "UNKNOWN" }) {
  const certainty = proved ? "(proved)" : "(estimated)";
  if (finding === "lost_from_start") return `No move could have saved this game ${certainty}.`;
  if (finding === "drawn_when_won") return `The draw was agreed when ${mark} could force a win ${certainty}.`;
  if (!better) return `No move decided this game ${certainty}.`;
  const harm = finding === "missed_win" ? "missed a win" : "lost the game";
  return `${mark}’s move ${number} ${harm} ${certainty}. The dotted mark, ${cellName(better)}, ${BETTER[betterValue]}.`;
}
