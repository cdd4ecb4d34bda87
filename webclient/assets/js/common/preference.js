import { withStorage } from "./storage.js";

/** An on-or-off choice that outlasts the page, where the browser allows storage. */
export class Preference {
  #key;
  #on;

  /**
   * @param {string} name
   * @param {boolean} initial
   */
  constructor(name, initial) {
    this.#key = `tictactoe.${name}`;
    this.#on = (withStorage((storage) => storage.getItem(this.#key)) ?? String(initial)) === "true";
  }

  get on() {
    return this.#on;
  }

  /** @param {HTMLInputElement} checkbox Shows the choice, and changes it. */
  bind(checkbox) {
    checkbox.checked = this.#on;
    checkbox.addEventListener("change", () => {
      this.#on = checkbox.checked;
      withStorage((storage) => storage.setItem(this.#key, String(this.#on)));
    });
  }
}
