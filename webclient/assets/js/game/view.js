import { MARKS } from "../common/protocol.js";

/** @import { Cell, Mark, Player, State } from "../common/protocol.js" */
/** @import { Analysis } from "./analysis.js" */
/** @import { Ratings } from "./ratings.js" */

/**
 * @typedef {object} ClosedOffer
 * @property {string} what
 * @property {"declined" | "withdrawn" | "closed"} how It is "closed" if the page cannot tell which.
 */

/** A game as one visitor sees it. It holds only data and getters. */
export class GameView {
  /** @type {{mark: Mark, cell: Cell} | undefined} */
  pending;
  /** @type {{mark: Mark, cell: Cell} | undefined} The move that a first tap has shown, and a second will play. */
  chosen;
  /** @type {Set<Mark>} */
  away = new Set();
  /** Whether the visitor turned down an open seat. */
  justWatching = false;
  /** @type {ClosedOffer | undefined} The offer that was last declined or withdrawn, until the next change. */
  closedOffer;
  /** When the state was true, by performance.now. */
  receivedAt = performance.now();
  /** @type {number | undefined} Since when the page has been out of touch with the game, if it is. */
  heldAt;
  /** @type {number | undefined} When the game can be claimed from a player who is away. */
  claimableAt;
  /** @type {Ratings | undefined} */
  ratings;
  spectators = 0;
  /** @type {number | undefined} How many moves are shown, during a replay. */
  shown;
  autoplaying = false;
  /** @type {Analysis | undefined} */
  analysis;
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

  get playing() {
    return this.state.status === "PLAY" && !this.gone;
  }

  /** A player is never shown an old board while the game goes on. */
  get mayReplay() {
    return this.state.moves.length > 0 && !(this.playing && this.seated);
  }

  /** What the other side has offered the visitor, if anything. */
  get incomingOffer() {
    return this.state.offers.find((offer) => this.myMark && offer.by !== this.myMark)?.what;
  }

  /** The seconds until the visitor can claim the win, if their opponent is away from a game that allows it. */
  get claimWait() {
    if (this.claimableAt === undefined || this.heldAt !== undefined || !this.playing || !this.myMark) return undefined;
    return Math.max(0, Math.ceil((this.claimableAt - performance.now()) / 1000));
  }

  get mayClaim() {
    return this.claimWait === 0;
  }

  /** Whether the visitor may take X's side in place of replying to the first move. */
  get maySwap() {
    const { swap, swapped, moves } = this.state;
    return Boolean(swap) && !swapped && moves.length === 1 && this.playable === "O";
  }

  /** The analysis, while the board shows the position that it is about. */
  get shownAnalysis() {
    const { analysis, shown, state } = this;
    return analysis && (analysis.number ?? state.moves.length) === (shown ?? state.moves.length) ? analysis : undefined;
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

  /** @param {string} what */
  hasOffered(what) {
    return this.state.offers.some((offer) => offer.what === what && offer.by === this.myMark);
  }

  /**
   * @param {string} what
   * @returns {Mark | undefined} The side that has this offer open.
   */
  offeredBy(what) {
    return this.state.offers.find((offer) => offer.what === what)?.by;
  }
}
