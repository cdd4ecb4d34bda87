// The messages that pages exchange with the server. See docs/protocol.md.

/**
 * @typedef {"X" | "O"} Mark
 * @typedef {[x: number, y: number]} Cell Counted from 0 at the top left.
 * @typedef {{id: string, name: string, bot: boolean}} Player
 * @typedef {{width: number, height: number, lineLength: number, rule?: "freestyle" | "exact"}} Variant
 */

/**
 * @typedef {object} State
 * @property {"state"} type
 * @property {string} game
 * @property {number} seq
 * @property {number} width
 * @property {number} height
 * @property {number} lineLength
 * @property {Variant["rule"]} [rule]
 * @property {Record<Mark, Player | null>} players
 * @property {Record<Mark, Player | null>} [invited]
 * @property {string} [creator]
 * @property {(Mark | "")[][]} board
 * @property {Cell[]} moves
 * @property {"WAITING" | "PLAY" | "WIN" | "TIE" | "ABORTED"} status
 * @property {Mark} [turn]
 * @property {{what: string, by: Mark}[]} offers
 * @property {Mark} [winner]
 * @property {string} [reason]
 * @property {Cell[]} [line]
 * @property {string} [detail]
 * @property {boolean} [public]
 * @property {boolean} [matched]
 * @property {boolean} [rated]
 * @property {boolean} [swap]
 * @property {boolean} [swapped]
 * @property {{initialMs: number, incrementMs: number}} [clock]
 * @property {Record<Mark, number>} [timeLeftMs]
 * @property {boolean} [clockRuns]
 * @property {number} [graceMs]
 * @property {number} [firstMoveMs]
 * @property {number} [openingMoves]
 * @property {Record<Mark, number>} [score]
 * @property {string} [rematch]
 * @property {string} [rematchOf]
 * @property {string} [tournament]
 */

/**
 * @typedef {{type: "welcome", player?: Player, games?: string[]}} Welcome
 * @typedef {{type: "turn", game: string, seq: number, mark: Mark, x: number, y: number, turn: Mark}
 *   & Pick<State, "timeLeftMs" | "clockRuns" | "graceMs" | "firstMoveMs">} Turn
 * @typedef {{type: "presence", game: string, online: Record<Mark, boolean>, spectators: number, claimMs?: number}} Presence
 * @typedef {{type: "ok", ref: string, game?: string}} Ok
 * @typedef {{type: "error", ref?: string, code: string, message: string, retryMs?: number}} Failure
 * @typedef {{game: string, id: string, from: Player, text: string, undelivered?: boolean}} ChatLine
 * @typedef {{type: "history", game: string, lines: ChatLine[]}} History
 * @typedef {State | Turn | Presence | History | (ChatLine & {type: "chat"})} GameEvent
 * @typedef {Welcome | GameEvent | Ok | Failure | {type: "pong"}} ServerEvent
 * @typedef {{type: string} & Record<string, unknown>} Command
 */

/** @type {readonly Mark[]} */
export const MARKS = ["X", "O"];

/** The tournament of a game on the ladder. */
export const LADDER = "ladder";

/**
 * @param {Mark} mark
 * @returns {Mark}
 */
export function other(mark) {
  return mark === "X" ? "O" : "X";
}

/**
 * @template T
 * @param {Record<Mark, T>} sides
 */
export function exchanged({ X, O }) {
  return { X: O, O: X };
}

/**
 * Makes a create command that is safe to send again.
 * @param {Variant} variant
 * @param {object} options
 * @returns {Command}
 */
export function createCommand({ width, height, lineLength, rule }, options) {
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return { type: "create", width, height, lineLength, rule, ...options, key };
}

/**
 * @param {State} state
 * @param {Turn} move
 * @returns {State}
 */
export function afterTurn(state, { seq, mark, x, y, turn, timeLeftMs, clockRuns, graceMs, firstMoveMs }) {
  const board = state.board.map((row) => [...row]);
  board[y][x] = mark;
  return { ...state, seq, turn, timeLeftMs, clockRuns, graceMs, firstMoveMs, board, moves: [...state.moves, [x, y]], offers: [] };
}

/** An error from the server, with a message for people. */
export class Refusal extends Error {
  /** @param {{code: string, message: string}} answer */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}
