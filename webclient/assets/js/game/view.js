import { MARKS } from "../common/protocol.js";

/** @import { Cell, Mark, Player, State, Turn } from "../common/protocol.js" */

/** A game as one visitor sees it. It is plain data, and questions about that data. */
export class GameView {
  /** @type {{mark: Mark, cell: Cell} | undefined} */
  pending;
  /** @type {Set<Mark>} */
  away = new Set();
  /** Whether the visitor turned down an open seat. */
  justWatching = false;
  /** Whether the last offer of a rematch was turned down. */
  rematchDeclined = false;
  /** Whether the server no longer knows the game. */
  gone = false;

  /**
   * @param {State} state
   * @param {string | undefined} playerID
   */
  constructor(state, playerID) {
    this.state = state;
    this.playerID = playerID;
  }

  /** The visitor's sides: none for a spectator, and both for two people on one device. */
  get myMarks() {
    return MARKS.filter((mark) => this.playerID && this.state.players[mark]?.id === this.playerID);
  }

  /** The visitor's side, if they have exactly one. */
  get myMark() {
    return this.myMarks.length === 1 ? this.myMarks[0] : undefined;
  }

  get seated() {
    return this.myMarks.length > 0;
  }

  get isCreator() {
    return this.playerID !== undefined && this.state.creator === this.playerID;
  }

  get hasOpenSeat() {
    return this.state.status === "WAITING" && MARKS.some((mark) => !this.occupant(mark));
  }

  get mayJoin() {
    return this.hasOpenSeat && !this.seated && !this.justWatching;
  }

  get hasResult() {
    return this.state.status === "WIN" || this.state.status === "TIE";
  }

  /** The mark that the visitor may place now, if any. */
  get playable() {
    return this.pending || this.gone ? undefined : this.myMarks.find((mark) => mark === this.state.turn);
  }

  /**
   * @param {Mark} mark
   * @returns {Player | null} Who holds the seat, or has been invited to it.
   */
  occupant(mark) {
    return this.state.players[mark] ?? this.state.invited?.[mark] ?? null;
  }

  /** @param {Mark} mark */
  isAway(mark) {
    const player = this.state.players[mark];
    return this.away.has(mark) && player !== null && player.id !== this.playerID && !(player.bot && this.hasResult);
  }

  /**
   * @param {string} what
   * @returns {Mark | undefined} The side that has this offer open.
   */
  offeredBy(what) {
    return this.state.offers.find((offer) => offer.what === what)?.by;
  }
}

/**
 * @param {State} state
 * @param {Turn} move
 * @returns {State}
 */
export function afterTurn(state, { seq, mark, x, y, turn }) {
  const board = state.board.map((row) => [...row]);
  board[y][x] = mark;
  return { ...state, seq, turn, board, moves: [...state.moves, [x, y]], offers: [] };
}
