import { find } from "../common/dom.js";
import { createOnSubmit } from "./create.js";

/** <ttt-open-form> makes a tournament that people join, and goes to it. */
class OpenForm extends HTMLElement {
  #format = find(this, "#open-format", HTMLSelectElement);

  connectedCallback() {
    this.#format.addEventListener("change", () => this.#showLength());
    addEventListener("pageshow", () => this.#showLength()); // not sooner, since the browser restores no value to a disabled field
    createOnSubmit(find(this, "form", HTMLFormElement), "sent-open", () => this.#readSettings());
  }

  /** Shows the field that says how long the chosen format lasts, if it has one. */
  #showLength() {
    for (const label of this.querySelectorAll("label")) {
      if (!label.dataset.format) continue;
      label.hidden = find(label, "input", HTMLInputElement).disabled = label.dataset.format !== this.#format.value;
    }
  }

  #readSettings() {
    const format = this.#format.value;
    const input = (/** @type {string} */ id) => find(this, id, HTMLInputElement);
    const [width, height, lineLength] = find(this, "#open-board", HTMLSelectElement).value.split(" ").map(Number);
    const [initial, increment] = find(this, "#open-clock", HTMLSelectElement).value.split("+").map(Number);
    return {
      open: true,
      name: input("#open-name").value.trim() || undefined,
      public: input("#open-public").checked,
      format,
      width,
      height,
      lineLength,
      clock: initial ? { initialMs: initial * 1000, incrementMs: increment * 1000 } : undefined,
      durationMs: format === "arena" ? input("#open-minutes").valueAsNumber * 60_000 : undefined,
      rounds: (format === "swiss" && input("#open-rounds").valueAsNumber) || undefined,
    };
  }
}

customElements.define("ttt-open-form", OpenForm);
