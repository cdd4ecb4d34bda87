import { LADDER, MARKS } from "../common/protocol.js";

/** @import { GameView } from "./view.js" */

/**
 * Says which of the page's controls apply, by selector.
 * @param {GameView} view
 * @returns {Record<string, boolean>}
 */
export function controls(view) {
  const { state, seated } = view;
  const waiting = state.status === "WAITING" && !view.gone;
  return {
    "#join": waiting && view.mayJoin,
    "#invitation": waiting && view.hasOpenSeat && !view.mayJoin,
    "[data-action=playInstead]": waiting && view.hasOpenSeat && !seated && view.justWatching,
    "[data-action=cancel]": waiting && view.isCreator,
    "#new-game": !waiting && !(seated && (view.playing || (state.tournament && state.tournament !== LADDER))),
    ".tools": !waiting && !view.gone,
    "#rated": Boolean(state.rated),
    ".replay": view.mayReplay,
    "[data-action=showCode]": seated,
    "#link-page": !seated,
    ...duringPlay(view),
    ...afterPlay(view),
  };
}

/** @param {GameView} view */
function duringPlay(view) {
  const { state, playing, seated, mayClaim, incomingOffer } = view;
  return {
    "[data-action=askToResign]": playing && seated,
    "[data-action=offerDraw]": playing && seated,
    "[data-action=askTakeback]": playing && seated && !state.tournament,
    ".aim": playing && view.chosen !== undefined,
    "[data-action=swap]": view.maySwap && !incomingOffer && !mayClaim,
    "[data-action=claim]": mayClaim,
    "[data-action=accept]": playing && incomingOffer !== undefined && !mayClaim,
    "[data-action=decline]": incomingOffer !== undefined && !mayClaim,
    ".actions [data-action=share]": playing && !seated,
    "#is-it-yours": playing && !seated && MARKS.some((mark) => !state.players[mark]?.bot),
  };
}

/** @param {GameView} view */
function afterPlay(view) {
  const { state, hasResult, incomingOffer } = view;
  const mayRematch = view.seated && hasResult && !state.rematch && !state.tournament;
  return {
    "[data-action=offerRematch]": mayRematch && !incomingOffer,
    "[data-action=acceptRematch]": incomingOffer === "rematch",
    "[data-action=watchAnother]": hasResult && view.isCreator && MARKS.every((mark) => state.players[mark]?.bot),
    "#rematch-link": Boolean(state.rematch),
    "[data-action=analyse]": hasResult,
  };
}
