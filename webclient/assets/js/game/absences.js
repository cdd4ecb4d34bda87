import { MARKS } from "../common/protocol.js";

/** @import { Mark, State } from "../common/protocol.js" */

/** Long enough that reloading a page does not count as leaving. */
const AWAY_AFTER_MS = 2000;

/** Works out which players of one game have been offline for long enough to say so. */
export class Absences {
  /** @type {Set<Mark>} */
  away = new Set();
  /** From the latest presence event. Until the first, everyone counts as online. */
  online = { X: true, O: true };
  /** @type {Map<Mark, number>} */
  #timers = new Map();
  #onAway;

  /** @param {() => void} onAway Called when a player comes to count as away. */
  constructor(onAway) {
    this.#onAway = onAway;
  }

  /**
   * Call it after a change of seats too: a player who joins and leaves at once causes no presence event.
   * @param {State} state
   */
  update({ players }) {
    for (const mark of MARKS) {
      if (this.online[mark] || !players[mark]) {
        clearTimeout(this.#timers.get(mark));
        this.#timers.delete(mark);
        this.away.delete(mark);
      } else if (!this.#timers.has(mark)) {
        this.#timers.set(mark, setTimeout(() => this.#markAway(mark), AWAY_AFTER_MS));
      }
    }
  }

  /** @param {Mark} mark */
  #markAway(mark) {
    this.away.add(mark);
    this.#onAway();
  }
}
