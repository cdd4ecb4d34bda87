import { BoardElement } from "../board/element.js";
import { find, onClick, setText } from "../common/dom.js";
import { outlookOf } from "./outlook.js";
import { exampleWin, nearestVariant } from "./variant.js";

/** @import { Variant } from "../common/protocol.js" */

/** @type {readonly (keyof Variant)[]} */
const DIMENSIONS = ["width", "height", "lineLength"];

/** <ttt-variant-picker> chooses a board. It can never hold one that cannot be played. */
export class VariantPicker extends HTMLElement {
  variant = presetOf(find(this, ".presets button", HTMLElement));

  connectedCallback() {
    onClick(this, ".presets button", (button) => this.#choose(presetOf(button)));
    for (const dimension of DIMENSIONS) {
      onClick(this.#stepper(dimension), "button", (button) => this.#choose(this.#stepped(dimension, button)));
    }
    this.#draw();
  }

  /** @param {Variant} variant */
  #choose(variant) {
    this.variant = variant;
    this.#draw();
  }

  /** @param {keyof Variant} dimension */
  #stepper(dimension) {
    return find(this, `[data-dimension=${dimension}]`, HTMLElement);
  }

  /**
   * Returns what pressing one of a stepper's buttons would choose.
   * @param {keyof Variant} dimension
   * @param {HTMLElement} button
   */
  #stepped(dimension, button) {
    return nearestVariant({ ...this.variant, [dimension]: this.variant[dimension] + Number(button.dataset.step) });
  }

  /** @param {Variant} variant */
  #isChosen(variant) {
    return DIMENSIONS.every((dimension) => variant[dimension] === this.variant[dimension]);
  }

  #draw() {
    find(this, "ttt-board", BoardElement).show(exampleWin(this.variant));
    setText(find(this, ".outlook", HTMLElement), outlookOf(this.variant));
    for (const button of find(this, ".presets", HTMLElement).querySelectorAll("button")) {
      button.setAttribute("aria-pressed", String(this.#isChosen(presetOf(button))));
    }
    for (const dimension of DIMENSIONS) {
      const stepper = this.#stepper(dimension);
      setText(find(stepper, "output", HTMLOutputElement), String(this.variant[dimension]));
      for (const button of stepper.querySelectorAll("button")) {
        button.setAttribute("aria-disabled", String(this.#isChosen(this.#stepped(dimension, button))));
      }
    }
  }
}

/**
 * @param {HTMLElement} button
 * @returns {Variant}
 */
function presetOf({ dataset }) {
  return { width: Number(dataset.width), height: Number(dataset.height), lineLength: Number(dataset.lineLength) };
}

customElements.define("ttt-variant-picker", VariantPicker);
