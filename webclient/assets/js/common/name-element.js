import { find } from "./dom.js";
import { showRefusal } from "./toasts.js";
import { visitor } from "./visitor.js";

/** <ttt-name> shows the visitor's name and lets them change it. */
class NameElement extends HTMLElement {
  #input = find(this, "input", HTMLInputElement);

  connectedCallback() {
    visitor.name ||= this.#input.value;
    this.#draw();
    visitor.addEventListener("change", () => this.#draw());
    this.#input.addEventListener("change", () => this.#save());
  }

  async #save() {
    const name = this.#input.value.trim();
    if (name) await visitor.rename(name).catch(showRefusal);
    this.#draw();
  }

  #draw() {
    this.#input.value = visitor.name;
  }
}

customElements.define("ttt-name", NameElement);
