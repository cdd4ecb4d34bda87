import { detail, headline, lastMove, plainText } from "./wording.js";

/** @import { GameView } from "./view.js" */

/** Tells a screen reader what is new, once. */
export class Announcer {
  #region;
  #game = "";
  #moves = 0;
  /** @type {string[] | undefined} */
  #known;

  /** @param {HTMLElement} region A live region. */
  constructor(region) {
    this.#region = region;
  }

  /** @param {GameView} view */
  update(view) {
    const facts = [lastMove(view), headline(view), detail(view)].map(plainText);
    const news = facts.filter((fact, i) => fact && this.#known && fact !== this.#known[i]);
    // After a takeback, the last move is not announced again.
    const moves = view.state.moves.length;
    if (view.playing && this.#game === view.state.game && moves < this.#moves) news.splice(0, Number(news[0] === facts[0]), "Taken back.");
    this.#moves = moves;
    this.#game = view.state.game;
    this.#known = facts;
    if (news.length > 0) this.#region.textContent = news.map((fact) => fact.replace(/[^.!…]$/, "$&.")).join(" ");
  }
}
