/** @import { Command, State } from "../common/protocol.js" */
/** @import { ClosedOffer, GameView } from "./view.js" */

/**
 * Finds an offer that closed while nothing else changed. A state does not say who
 * closed it, so a player checks whether their own command did.
 * @param {GameView} view Still with the state before.
 * @param {State} after
 * @param {Command[]} unanswered The visitor's commands that are under way.
 * @param {boolean} wasOffline An offer of a rematch ends by itself meanwhile.
 * @returns {ClosedOffer | undefined}
 */
export function closedOffer({ state: before, myMark }, after, unanswered, wasOffline) {
  if (after.moves.length !== before.moves.length || after.status !== before.status || after.swapped !== before.swapped || after.rematch) return undefined;
  const gone = before.offers.find(({ what, by }) => !after.offers.some((open) => open.what === what && open.by === by));
  if (!gone) return undefined;
  const { what, by } = gone;
  const sent = (/** @type {string} */ type) => unanswered.some((command) => command.type === type && command.what === what);
  if (!myMark || wasOffline) return { what, how: "closed" };
  const withdrawn = by === myMark ? sent("withdraw") : !sent("decline");
  return { what, how: withdrawn ? "withdrawn" : "declined" };
}
