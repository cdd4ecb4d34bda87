// Shows the server's clocks. Only time since an event is used, never the device's date.

import { setText } from "./dom.js";

/** @import { Mark, State } from "./protocol.js" */

export const CLOCK_TICK_MS = 100;
const LOW_MS = 10_000;

/**
 * @param {HTMLElement} element Left empty in a game without a clock.
 * @param {State} state
 * @param {Mark} mark
 * @param {number} receivedAt When the state was true, by performance.now.
 */
export function drawClock(element, state, mark, receivedAt) {
  const running = state.turn === mark && state.clockRuns === true;
  const used = running ? Math.max(0, performance.now() - receivedAt - (state.graceMs ?? 0)) : 0;
  const left = state.timeLeftMs && Math.max(0, state.timeLeftMs[mark] - used);
  setText(element, left === undefined ? "" : formatTime(left));
  element.classList.toggle("low", running && left !== undefined && left < LOW_MS);
}

/** @param {number} ms */
function formatTime(ms) {
  if (ms < LOW_MS) return `0:0${(Math.floor(ms / 100) / 10).toFixed(1)}`;
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
