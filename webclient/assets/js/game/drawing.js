// Updates the page that the "game" template rendered.

import { BoardElement } from "../board/element.js";
import { drawClock } from "../common/clock.js";
import { find, setText } from "../common/dom.js";
import { MARKS } from "../common/protocol.js";
import { gameURL, siteURL } from "../common/site.js";
import { controls } from "./controls.js";
import { describeRating } from "./ratings.js";
import { positionAfter } from "./replay.js";
import { detail, headline, plainText, resignOutcome, seatNote } from "./wording.js";

/** @import { Mark } from "../common/protocol.js" */
/** @import { GameView } from "./view.js" */
/** @import { Phrase } from "./wording.js" */

/** Each of these buttons withdraws its offer while that is open. */
const OFFER_BUTTONS = [
  { what: "draw", action: "offerDraw", label: "Offer a draw" },
  { what: "takeback", action: "askTakeback", label: "Take back" },
  { what: "rematch", action: "offerRematch", label: "Rematch" },
];

/**
 * @param {HTMLElement} page
 * @param {GameView} view
 */
export function drawGame(page, view) {
  const { state, pending, chosen, playable, shown, shownAnalysis } = view;
  const board = find(page, "ttt-board", BoardElement);
  const focused = document.activeElement;

  page.dataset.status = state.status;
  page.dataset.mark = state.turn ?? state.winner ?? "";
  document.title = `${plainText(headline(view))} · tictactoe`;
  const hint = shownAnalysis?.mark && shownAnalysis.better ? { mark: shownAnalysis.mark, cell: shownAnalysis.better } : undefined;
  board.show(shown === undefined ? { ...state, pending, chosen, playable, hint } : { ...positionAfter(state, shown), hint });
  board.inert = state.status === "WAITING";
  for (const mark of MARKS) drawSeat(find(page, `.seat.${mark}`, HTMLElement), view, mark);
  write(find(page, "#headline", HTMLElement), headline(view));
  write(find(page, "#detail", HTMLElement), detail(view));
  write(find(page, "#resign-outcome", HTMLElement), resignOutcome(view));
  find(page, "#rematch-link", HTMLAnchorElement).href = gameURL(state.rematch ?? state.game).href;
  drawClocks(page, view);
  drawTools(page, view);
  drawOfferButtons(page, view);
  if (state.status !== "PLAY") {
    for (const question of ["#resign-dialog", "#draw-dialog"]) find(page, question, HTMLDialogElement).close();
  }

  for (const [selector, applies] of Object.entries(controls(view))) {
    page.querySelector(selector)?.toggleAttribute("hidden", !applies);
  }
  // If the focused control is now hidden or disabled, the board gets the focus.
  if (focused?.closest("[hidden], :disabled")) board.focus();
}

/**
 * @param {HTMLElement} page
 * @param {GameView} view
 */
export function drawClocks(page, { state, receivedAt, heldAt }) {
  for (const mark of MARKS) drawClock(find(page, `.seat.${mark} .clock`, HTMLElement), state, mark, receivedAt, heldAt);
}

/**
 * @param {HTMLElement} page
 * @param {GameView} view
 */
function drawTools(page, view) {
  const { game, players } = view.state;
  setText(find(page, "#watching", HTMLElement), view.spectators ? `${view.spectators} watching` : "");
  setText(find(page, "#chat-title", HTMLElement), view.seated ? "Players’ chat" : "Spectators’ chat");
  find(page, "[data-action=autoplay]", HTMLElement).setAttribute("aria-pressed", String(view.autoplaying));
  find(page, ".replay", HTMLElement).classList.toggle("behind", view.playing && view.shown !== undefined);
  const name = `${players.X?.name}-vs-${players.O?.name}-${game.slice(0, 8)}`.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").replace(/^-/, "");
  const moves = view.shown ?? view.state.moves.length;
  Object.assign(find(page, "#save-json", HTMLElement), { href: siteURL(`v1/games/${game}`), download: `${name}.json` });
  Object.assign(find(page, "#save-svg", HTMLElement), { href: siteURL(`g/${game}/board.svg?moves=${moves}`), download: `${name}-move-${moves}.svg` });
  for (const link of ["#is-it-yours", "#link-page"]) find(page, link, HTMLAnchorElement).href = siteURL(`link?game=${game}`).href;
  for (const mark of MARKS) {
    const link = find(page, `.profile.${mark}`, HTMLAnchorElement);
    link.href = siteURL(`p/${players[mark]?.id}`).href;
    link.hidden = !players[mark];
  }
}

/**
 * @param {HTMLElement} page
 * @param {GameView} view
 */
function drawOfferButtons(page, view) {
  for (const { what, action, label } of OFFER_BUTTONS) {
    const button = find(page, `[data-action=${action}]`, HTMLElement);
    const open = view.hasOffered(what);
    setText(button, open ? "Withdraw" : label);
    button.ariaLabel = open ? `Withdraw the ${what} offer` : null;
    button.classList.toggle("primary", what === "rematch" && !open);
  }
  // These keep their places while they do not apply, so that no other button moves there.
  const { state, myMark, incomingOffer } = view;
  const played = state.moves.slice(state.swapped ? 1 : state.openingMoves).map(([x, y]) => state.board[y][x]);
  find(page, "[data-action=askTakeback]", HTMLButtonElement).disabled = !played.some((mark) => mark === (myMark ?? mark));
  find(page, "[data-action=offerDraw]", HTMLButtonElement).disabled = view.offeredBy("draw") !== undefined && !view.hasOffered("draw");
  // The tap guard goes by this, when one offer takes the place of another.
  find(page, "[data-action=accept]", HTMLElement).dataset.what = incomingOffer ?? "";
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
  const { now, change } = describeRating(view, mark);
  setText(find(seat, ".rating", HTMLElement), `${now} ${change}`.trim());
  setText(find(seat, ".points", HTMLElement), String(view.state.score?.[mark] ?? "").replace(/^0\.5|\.5/, "½"));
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
