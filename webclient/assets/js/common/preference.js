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
    this.#on = initial;
    try {
      this.#on = (localStorage.getItem(this.#key) ?? String(initial)) === "true";
    } catch {
      // The choice then lasts as long as the page.
    }
  }

  get on() {
    return this.#on;
  }

  /** @param {HTMLInputElement} checkbox Shows the choice, and changes it. */
  bind(checkbox) {
    checkbox.checked = this.#on;
    checkbox.addEventListener("change", () => {
      this.#on = checkbox.checked;
      try {
        localStorage.setItem(this.#key, String(this.#on));
      } catch {
        // As above.
      }
    });
  }
}
