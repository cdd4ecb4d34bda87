// What the game page says.

import { cellName } from "../board/cells.js";
import { MARKS, other } from "../common/protocol.js";
import { variantName, winningLine } from "../common/variant.js";
import { describeAnalysis } from "./analysis.js";
import { describeRating } from "./ratings.js";

/** @import { Mark } from "../common/protocol.js" */
/** @import { ClosedOffer, GameView } from "./view.js" */

/**
 * Words, with names kept apart so that they can be isolated and shortened.
 * @typedef {(string | {name: string})[]} Phrase
 */

/** @type {Map<string, [toVisitor: string, aboutPlayer: string]>} By the detail of a forfeit in a tournament. */
const ABSENCES = new Map([
  ["did not show up", ["You did not show up for your first move.", " did not show up."]],
  ["paused", ["You were paused when this game was due.", " was paused when this game was due."]],
]);

/**
 * Says how the game stands. It matches Headline in game.go, which renders the first one.
 * @param {GameView} view
 * @returns {Phrase}
 */
export function headline(view) {
  const { status, turn, winner } = view.state;
  if (view.gone) return ["Game not found"];
  if (status === "WAITING") return ["Waiting for an opponent"];
  if (status === "TIE") return ["It’s a tie"];
  if (turn) return youOrName(view, turn, "Your turn", " to move");
  if (winner) return youOrName(view, winner, "You win!", " wins");
  return ["Game called off"];
}

/**
 * Gives the reason for the headline, or what happens next.
 * @param {GameView} view
 * @returns {Phrase}
 */
export function detail(view) {
  if (view.gone) return ["The server no longer has this game."];
  if (view.state.status === "WAITING") return whileWaiting(view);
  if (view.shownAnalysis && !view.incomingOffer) return [describeAnalysis(view.shownAnalysis, view.state)];
  if (view.shown !== undefined && !view.incomingOffer) return duringReplay(view, view.shown);
  if (view.state.status === "PLAY") return duringPlay(view);
  return [...whyItEnded(view), ...aboutRating(view), ...aboutRematch(view)];
}

/**
 * @param {GameView} view
 * @returns {Phrase}
 */
export function lastMove(view) {
  const { moves, board, swapped } = view.state;
  const cell = moves.at(-1);
  // After a swap, whoever made the first move is O.
  const mover = cell && (swapped && moves.length === 1 ? "O" : board[cell[1]][cell[0]]);
  return mover ? [...youOrName(view, mover, "You played", " played"), ` ${cellName(cell, view.state)}.`] : [];
}

/**
 * @param {GameView} view
 * @param {Mark} mark
 */
export function seatNote(view, mark) {
  if (view.isAway(mark)) return view.claimWait ? `away, ${view.claimWait} s left` : "away";
  if (view.myMark === mark) return "you";
  return view.occupant(mark)?.bot ? "bot" : "";
}

/**
 * @param {GameView} view
 * @returns {Phrase}
 */
export function resignOutcome(view) {
  const loser = view.myMark ?? view.state.turn;
  return loser ? [name(view, other(loser)), " will win."] : [];
}

/** @param {Phrase} phrase */
export function plainText(phrase) {
  return phrase.map((part) => (typeof part === "string" ? part : part.name)).join("");
}

/**
 * @param {GameView} view
 * @returns {Phrase}
 */
function whileWaiting(view) {
  const { players, clock, swap } = view.state;
  const invited = MARKS.find((mark) => !players[mark] && view.occupant(mark));
  if (invited) return [name(view, invited), " has been asked to play."];
  return [`${variantName(view.state)}${clock ? `, ${clockLabel(clock)}` : ""}${swap ? ", with the swap rule" : ""}.`];
}

/** @param {{initialMs?: number, incrementMs?: number}} clock */
function clockLabel({ initialMs = 0, incrementMs = 0 }) {
  if (initialMs === 0) return `${duration(incrementMs)} a move, and unused time is kept`;
  return incrementMs === 0 ? `${duration(initialMs)} each` : `${duration(initialMs)} each plus ${duration(incrementMs)} a move`;
}

/** @param {number} ms */
function duration(ms) {
  return ms > 0 && ms % 60_000 === 0 ? `${ms / 60_000} min` : `${ms / 1000} s`;
}

/**
 * @param {GameView} view
 * @param {number} shown
 * @returns {Phrase}
 */
function duringReplay({ state, playing }, shown) {
  const cell = state.moves[shown - 1];
  const total = playing ? "" : ` of ${state.moves.length}`;
  const where = cell ? `Move ${shown}${total}: ${state.board[cell[1]][cell[0]]} at ${cellName(cell, state)}.` : "Before the first move.";
  return [where, state.swapped && shown === 1 ? " The players then swapped sides." : "", playing ? " The game goes on." : ""];
}

/**
 * @param {GameView} view
 * @returns {Phrase}
 */
function duringPlay(view) {
  const absent = MARKS.find((mark) => view.isAway(mark));
  const { rule, offers, matched, clock, moves } = view.state;
  const offer = offers.find(({ by }) => by !== view.myMark) ?? offers.at(0);
  if (view.mayClaim) return ["Your opponent has left."];
  if (view.chosen && !view.incomingOffer) return [`Tap it again to play ${cellName(view.chosen.cell, view.state)}.`];
  if (offer?.what === "draw") return youOrName(view, offer.by, "Draw offered…", " offers a draw.");
  if (offer) return youOrName(view, offer.by, "Takeback asked for…", " asks to take back a move.");
  const swap = view.closedOffer || (absent && !view.playable) ? undefined : aboutSwap(view);
  if (swap) return matched && view.playable && moves.length < 2 ? [...swap, " You have 30 seconds."] : swap;
  if (absent && matched && view.seated) return [name(view, absent), " is away. After a minute you can claim the win."];
  if (absent) return [name(view, absent), clock || matched ? " is away." : " is away. The game will wait."];
  if (view.closedOffer) return [aboutClosedOffer(view.closedOffer)];
  if (matched && view.seated && moves.length < 2) return ["Each first move has 30 seconds, or the game is called off."];
  const line = winningLine(view.state);
  if (!view.seated) return [`You are watching. ${capitalised(line)} wins.`];
  return [`Get ${line} to win.${rule === "exact" ? " Six or more do not count." : ""}`];
}

/**
 * Explains the swap rule until it is used or passed up, and a swap until both sides have moved since.
 * @param {GameView} view
 * @returns {Phrase | undefined}
 */
function aboutSwap(view) {
  const { myMark, state: { swap, swapped, moves } } = view;
  if (!swap || moves.length > (swapped ? 2 : 1)) return undefined;
  if (swapped && myMark === "O") return [name(view, "X"), " swapped sides. You are now O."];
  if (swapped) return youOrName(view, "X", "You swapped sides, and are now X.", " swapped sides, and is now X.");
  if (view.maySwap) return ["Take that X as yours, or reply as O."];
  if (moves.length === 1) return youOrName(view, "O", "You reply as O.", " may reply, or swap sides and take that X.");
  if (myMark === "X") return ["Open fairly: your opponent may take over your first move."];
  return [...youOrName(view, "O", "You", ""), " may swap sides after the first move, and take it over."];
}

/** @param {string} text */
function capitalised(text) {
  return text[0].toUpperCase() + text.slice(1);
}

/**
 * @param {GameView} view
 * @returns {Phrase}
 */
function whyItEnded(view) {
  const { reason, winner, line } = view.state;
  if (winner && reason === "line") return [`${line?.length} in a row.`];
  if (winner && reason === "resign") return youOrName(view, other(winner), "You resigned.", " resigned.");
  const absence = reason === "forfeit" && view.state.tournament && ABSENCES.get(view.state.detail ?? "");
  if (winner && absence) return youOrName(view, other(winner), ...absence);
  if (winner && reason === "forfeit") return [name(view, other(winner)), ` forfeited: ${view.state.detail}`];
  if (winner && reason === "time") return youOrName(view, other(winner), "You ran out of time.", " ran out of time.");
  if (winner && reason === "abandoned") return youOrName(view, other(winner), "You left the game.", " left the game.");
  return view.hasResult ? whyItIsATie(view) : whyItWasCancelled(view);
}

/**
 * @param {GameView} view
 * @returns {Phrase}
 */
function whyItIsATie(view) {
  const { reason, moves } = view.state;
  const late = MARKS[moves.length % 2];
  if (reason === "time") return [...youOrName(view, late, "You", ""), " ran out of time, but ", ...youOrName(view, other(late), "you", ""), " could not have made a line."];
  if (reason === "abandoned") return ["One player left, but the other could not have made a line."];
  if (reason === "agreement") return ["The players agreed on a draw."];
  if (reason === "blocked") return ["Neither side can make a line any more."];
  if (reason === "full") return ["The board is full."];
  return [];
}

/**
 * @param {GameView} view
 * @returns {Phrase}
 */
function whyItWasCancelled({ state: { reason, moves, openingMoves = 0 } }) {
  if (reason === "abandoned") return ["A first move did not come in time."];
  if (reason === "cancelled") return [moves.length > openingMoves ? "It was cancelled during play, and has no result." : "It was cancelled before it began."];
  if (reason === "expired") return ["Nobody played for too long."];
  return [];
}

/**
 * @param {GameView} view
 * @returns {Phrase}
 */
function aboutRating(view) {
  const { state, hasResult, myMark } = view;
  const mine = myMark && describeRating(view, myMark);
  if (mine?.change) return [` Your rating is now ${mine.now.replace("?", "")} (${mine.change}).`];
  return hasResult && state.matched && !state.rated ? [" It ended too early to be rated."] : [];
}

/** @param {ClosedOffer} offer */
function aboutClosedOffer({ what, how }) {
  return how === "closed" ? `The ${what} is no longer on offer.` : `${capitalised(what)} ${how}.`;
}

/**
 * @param {GameView} view
 * @returns {Phrase}
 */
function aboutRematch(view) {
  if (view.state.rematch || view.state.tournament) return [];
  const asker = view.offeredBy("rematch");
  if (asker) return [" ", ...youOrName(view, asker, "Rematch offered…", " wants a rematch.")];
  const opponent = view.myMark && other(view.myMark);
  const closed = view.closedOffer ? [" ", aboutClosedOffer(view.closedOffer)] : [];
  const saidAlready = view.state.reason === "abandoned" && view.state.winner === view.myMark;
  return opponent && view.hasResult && view.isAway(opponent) && !saidAlready ? [...closed, " ", name(view, opponent), " has left."] : closed;
}

/**
 * Uses the second person if mark is the visitor's only side, and else names its player.
 * @param {GameView} view
 * @param {Mark} mark
 * @param {string} toVisitor
 * @param {string} aboutPlayer
 * @returns {Phrase}
 */
function youOrName(view, mark, toVisitor, aboutPlayer) {
  return view.myMark === mark ? [toVisitor] : [name(view, mark), aboutPlayer];
}

/**
 * @param {GameView} view
 * @param {Mark} mark
 */
function name(view, mark) {
  return view.occupant(mark) ?? mark;
}
