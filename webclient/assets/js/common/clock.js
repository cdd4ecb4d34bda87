// Shows the server's clocks. Only time since an event is used, never the device's date.

import { setText } from "./dom.js";

/** @import { Mark, State } from "./protocol.js" */

export const CLOCK_TICK_MS = 100;
const LOW_MS = 10_000;
/** A server that has not ended a game this long after its time ran out is in an outage, and will set the clock back. */
const OVERDUE_MS = 1500;

/**
 * @param {HTMLElement} element Left empty in a game without a clock.
 * @param {State} state
 * @param {Mark} mark
 * @param {number} receivedAt When the state was true, by performance.now.
 * @param {number} [heldAt] When the page lost touch with the game. The clock stands still from then.
 */
export function drawClock(element, state, mark, receivedAt, heldAt) {
  const running = state.turn === mark && state.clockRuns === true;
  const used = running ? Math.max(0, (heldAt ?? performance.now()) - receivedAt - (state.graceMs ?? 0)) : 0;
  const left = state.timeLeftMs && state.timeLeftMs[mark] - used;
  setText(element, left === undefined ? "" : formatTime(left));
  element.classList.toggle("low", running && left !== undefined && left < LOW_MS);
  element.classList.toggle("held", running && heldAt !== undefined);
}

/** @param {number} ms */
function formatTime(ms) {
  if (ms < -OVERDUE_MS) return "–:––";
  if (ms < LOW_MS) return `0:0${(Math.floor(Math.max(0, ms) / 100) / 10).toFixed(1)}`;
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
