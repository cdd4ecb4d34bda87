// Patches the page that the "game" template began.

import { BoardElement } from "../board/element.js";
import { find, setText } from "../common/dom.js";
import { MARKS } from "../common/protocol.js";
import { gameURL } from "../common/site.js";
import { detail, headline, plainText, resignOutcome, seatNote } from "./wording.js";

/** @import { Mark } from "../common/protocol.js" */
/** @import { GameView } from "./view.js" */
/** @import { Phrase } from "./wording.js" */

/**
 * @param {HTMLElement} page
 * @param {GameView} view
 */
export function drawGame(page, view) {
  const { state, pending, playable } = view;
  const board = find(page, "ttt-board", BoardElement);
  const focused = document.activeElement;

  page.dataset.status = state.status;
  page.dataset.mark = state.turn ?? state.winner ?? "";
  document.title = `${plainText(headline(view))} · tictactoe`;
  board.show({ ...state, pending, playable });
  board.inert = state.status === "WAITING";
  for (const mark of MARKS) drawSeat(find(page, `.seat.${mark}`, HTMLElement), view, mark);
  write(find(page, "#headline", HTMLElement), headline(view));
  write(find(page, "#detail", HTMLElement), detail(view));
  write(find(page, "#resign-outcome", HTMLElement), resignOutcome(view));
  find(page, "#rematch-link", HTMLAnchorElement).href = gameURL(state.rematch ?? state.game).href;
  if (state.status !== "PLAY") find(page, "#resign-dialog", HTMLDialogElement).close();

  for (const [selector, shown] of Object.entries(controls(view))) {
    page.querySelector(selector)?.toggleAttribute("hidden", !shown);
  }
  // A control that goes must not take the keyboard's place on the page with it.
  if (focused?.closest("[hidden]")) board.focus();
}

/**
 * Says which of the page's controls apply, by selector.
 * @param {GameView} view
 */
function controls(view) {
  const { state, seated } = view;
  const playing = state.status === "PLAY" && !view.gone;
  const waiting = state.status === "WAITING" && !view.gone;
  const mayRematch = seated && view.hasResult && !state.rematch;
  const asker = view.offeredBy("rematch");
  const askedToRematch = mayRematch && asker !== undefined && asker !== view.myMark;
  return {
    "#join": waiting && view.mayJoin,
    "#invitation": waiting && view.hasOpenSeat && !view.mayJoin,
    "[data-action=playInstead]": waiting && view.hasOpenSeat && !seated && view.justWatching,
    "[data-action=cancel]": waiting && view.isCreator,
    "[data-action=askToResign]": playing && seated,
    ".actions [data-action=share]": playing,
    "[data-action=offerRematch]": mayRematch && !asker,
    "#rematch-offered": mayRematch && asker !== undefined && !askedToRematch,
    "[data-action=acceptRematch]": askedToRematch,
    "[data-action=declineRematch]": askedToRematch,
    "[data-action=watchAnother]": view.hasResult && view.isCreator && MARKS.every((mark) => state.players[mark]?.bot),
    "#rematch-link": Boolean(state.rematch),
    "#new-game": !waiting && !(playing && seated) && !askedToRematch,
  };
}

/**
 * @param {HTMLElement} seat
 * @param {GameView} view
 * @param {Mark} mark
 */
function drawSeat(seat, view, mark) {
  const occupant = view.occupant(mark);
  seat.classList.toggle("vacant", !occupant);
  seat.classList.toggle("leading", (view.state.turn ?? view.state.winner) === mark);
  seat.classList.toggle("away", view.isAway(mark));
  write(find(seat, ".occupant", HTMLElement), [occupant ?? "Open seat"]);
  setText(find(seat, ".note", HTMLElement), seatNote(view, mark));
}

/**
 * @param {HTMLElement} element
 * @param {Phrase} phrase
 */
function write(element, phrase) {
  if (element.textContent === plainText(phrase)) return;
  element.replaceChildren(...phrase.map((part) => {
    if (typeof part === "string") return part;
    return Object.assign(document.createElement("bdi"), { className: "name", textContent: part.name });
  }));
}
