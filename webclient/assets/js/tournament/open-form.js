import { find } from "../common/dom.js";
import { withRule } from "../common/variant.js";
import { readBoard } from "./board-fields.js";
import { createOnSubmit } from "./create.js";

/** <ttt-open-form> makes a tournament that people join, and goes to it. */
class OpenForm extends HTMLElement {
  #format = find(this, "#open-format", HTMLSelectElement);
  #board = find(this, "#open-board", HTMLSelectElement);
  #otherBoard = find(this, "#open-other", HTMLFieldSetElement);

  connectedCallback() {
    this.addEventListener("change", () => this.#showFields());
    addEventListener("pageshow", () => this.#showFields()); // not sooner, since the browser restores no value to a disabled field
    createOnSubmit(find(this, "form", HTMLFormElement), "sent-open", () => this.#readSettings());
  }

  /** Shows the field that says how long the chosen format lasts, if it has one, and those of a board that is no preset. */
  #showFields() {
    this.#otherBoard.hidden = this.#otherBoard.disabled = this.#board.value !== "";
    for (const label of this.querySelectorAll("label")) {
      if (!label.dataset.format) continue;
      label.hidden = find(label, "input", HTMLInputElement).disabled = label.dataset.format !== this.#format.value;
    }
  }

  #readSettings() {
    const format = this.#format.value;
    const input = (/** @type {string} */ id) => find(this, id, HTMLInputElement);
    const [width, height, lineLength] = this.#board.value.split(" ").map(Number);
    const [initial, increment] = find(this, "#open-clock", HTMLSelectElement).value.split("+").map(Number);
    return {
      open: true,
      name: input("#open-name").value.trim() || undefined,
      public: input("#open-public").checked,
      format,
      ...(this.#board.value ? withRule({ width, height, lineLength }, false) : readBoard(this.#otherBoard)),
      clock: initial ? { initialMs: initial * 1000, incrementMs: increment * 1000 } : undefined,
      durationMs: format === "arena" ? input("#open-minutes").valueAsNumber * 60_000 : undefined,
      rounds: (format === "swiss" && input("#open-rounds").valueAsNumber) || undefined,
    };
  }
}

customElements.define("ttt-open-form", OpenForm);
