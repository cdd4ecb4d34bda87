// What the game page says.

import { cellName } from "../board/cells.js";
import { MARKS, other } from "../common/protocol.js";

/** @import { Mark } from "../common/protocol.js" */
/** @import { GameView } from "./view.js" */

/**
 * Words, with names kept apart so that they can be isolated and shortened.
 * @typedef {(string | {name: string})[]} Phrase
 */

/**
 * Says how the game stands. It matches Headline in game.go, which paints it first.
 * @param {GameView} view
 * @returns {Phrase}
 */
export function headline(view) {
  const { status, turn, winner } = view.state;
  if (view.gone) return ["Game not found"];
  if (status === "WAITING") return ["Waiting for an opponent"];
  if (status === "TIE") return ["It’s a tie"];
  if (turn) return address(view, turn, "Your turn", " to move");
  if (winner) return address(view, winner, "You win!", " wins");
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
  if (view.state.status === "PLAY") return duringPlay(view);
  return [...whyItEnded(view), ...aboutRematch(view)];
}

/**
 * @param {GameView} view
 * @returns {Phrase}
 */
export function lastMove(view) {
  const cell = view.state.moves.at(-1);
  const mark = cell && view.state.board[cell[1]][cell[0]];
  return mark ? [...address(view, mark, "You played", " played"), ` ${cellName(cell)}.`] : [];
}

/**
 * @param {GameView} view
 * @param {Mark} mark
 */
export function seatNote(view, mark) {
  if (view.isAway(mark)) return "away";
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
  const { width, height, lineLength, players } = view.state;
  const invited = MARKS.find((mark) => !players[mark] && view.occupant(mark));
  if (invited) return [name(view, invited), " has been asked to play."];
  return [`${width}×${height}, ${lineLength} in a row.`];
}

/**
 * @param {GameView} view
 * @returns {Phrase}
 */
function duringPlay(view) {
  const absent = MARKS.find((mark) => view.isAway(mark));
  const { lineLength } = view.state;
  if (absent) return [name(view, absent), " is away. The game will wait."];
  if (!view.seated) return [`You are watching. ${lineLength} in a row wins.`];
  return [`Get ${lineLength} in a row to win.`];
}

/**
 * @param {GameView} view
 * @returns {Phrase}
 */
function whyItEnded(view) {
  const { reason, winner, line } = view.state;
  if (winner && reason === "line") return [`${line?.length} in a row.`];
  if (winner && reason === "resign") return address(view, other(winner), "You resigned.", " resigned.");
  if (winner && reason === "forfeit") return [name(view, other(winner)), ` forfeited: ${view.state.detail}`];
  if (reason === "full") return ["The board is full."];
  if (reason === "cancelled") return ["It was cancelled before it began."];
  if (reason === "expired") return ["Nobody played for too long."];
  return [];
}

/**
 * @param {GameView} view
 * @returns {Phrase}
 */
function aboutRematch(view) {
  if (view.state.rematch) return [];
  const asker = view.offeredBy("rematch");
  if (asker) return [" ", ...address(view, asker, "Rematch offered…", " wants a rematch.")];
  if (view.rematchDeclined) return [" Rematch declined."];
  const opponent = view.myMark && other(view.myMark);
  return opponent && view.hasResult && view.isAway(opponent) ? [" ", name(view, opponent), " has left."] : [];
}

/**
 * Speaks to the visitor if mark is their only side, and else about its player.
 * @param {GameView} view
 * @param {Mark} mark
 * @param {string} toVisitor
 * @param {string} aboutPlayer
 * @returns {Phrase}
 */
function address(view, mark, toVisitor, aboutPlayer) {
  return view.myMark === mark ? [toVisitor] : [name(view, mark), aboutPlayer];
}

/**
 * @param {GameView} view
 * @param {Mark} mark
 */
function name(view, mark) {
  return view.occupant(mark) ?? mark;
}
