import { detail, headline, lastMove, plainText } from "./wording.js";

/** @import { GameView } from "./view.js" */

/** Tells a screen reader what is new, once. */
export class Announcer {
  #region;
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
    this.#known = facts;
    if (news.length > 0) this.#region.textContent = news.map((fact) => fact.replace(/[^.!…]$/, "$&.")).join(" ");
  }
}
