/** @import { Position } from "../board/element.js" */
/** @import { Mark, State } from "../common/protocol.js" */

const AUTOPLAY_MS = 700;

/** Which of a game's moves the visitor is viewing. It draws nothing. */
export class Replay {
  /** @type {number | undefined} How many moves are shown, or undefined to follow the game. */
  shown;
  #total = 0;
  #timer = 0;
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  get playing() {
    return this.#timer !== 0;
  }

  /** @param {number} total The number of moves, which a takeback lowers. */
  follow(total) {
    this.#total = total;
    if (this.shown !== undefined && this.shown >= total) this.stop();
  }

  stop() {
    this.#pause();
    this.shown = undefined;
  }

  /** @param {number} moves Forwards, or backwards if below zero. */
  step(moves) {
    this.#pause();
    this.#show((this.shown ?? this.#total) + moves);
  }

  /** @param {number} moves */
  goTo(moves) {
    this.#pause();
    this.#show(moves);
  }

  toggleAutoplay() {
    if (this.playing) {
      this.step(0);
      return;
    }
    this.#timer = setInterval(() => this.#show((this.shown ?? this.#total) + 1), AUTOPLAY_MS);
    this.#show(this.shown ?? 0);
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
  }

  /** @param {number} moves */
  #show(moves) {
    this.shown = Math.max(0, moves);
    this.follow(this.#total);
    this.#changed();
  }
}

/**
 * @param {State} state
 * @param {number} count
 * @returns {Position} The board after so many moves.
 */
export function positionAfter({ width, height, board, moves }, count) {
  /** @type {(Mark | "")[][]} */
  const earlier = board.map((row) => row.map(() => ""));
  const played = moves.slice(0, count);
  for (const [x, y] of played) earlier[y][x] = board[y][x];
  return { width, height, board: earlier, moves: played };
}
