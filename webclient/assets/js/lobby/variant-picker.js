import { BoardElement } from "../board/element.js";
import { find, onClick, setText } from "../common/dom.js";
import { recall, remember } from "./memory.js";
import { isUnfair, outlookOf } from "./outlook.js";
import { exampleWin, nearestVariant, variantOf } from "./variant.js";

/** @import { Variant } from "../common/protocol.js" */

/** @type {readonly (keyof Variant)[]} */
const DIMENSIONS = ["width", "height", "lineLength"];

/** <ttt-variant-picker> chooses a board, and keeps it for the next visit. It can never hold one that cannot be played. */
export class VariantPicker extends HTMLElement {
  variant = recalledVariant() ?? variantOf(find(this, ".presets button", HTMLElement));

  connectedCallback() {
    onClick(this, ".presets button", (button) => this.#choose(variantOf(button)));
    for (const dimension of DIMENSIONS) {
      onClick(this.#stepper(dimension), "button", (button) => this.#choose(this.#stepped(dimension, button)));
    }
    this.#draw();
  }

  /** @param {Variant} variant */
  #choose(variant) {
    this.variant = variant;
    remember("board", DIMENSIONS.map((dimension) => variant[dimension]).join(" "));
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
    const caption = find(this, ".outlook", HTMLElement);
    const outlook = outlookOf(this.variant);
    setText(caption, outlook);
    caption.classList.toggle("unfair", isUnfair(outlook));
    for (const button of find(this, ".presets", HTMLElement).querySelectorAll("button")) {
      button.setAttribute("aria-pressed", String(this.#isChosen(variantOf(button))));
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

function recalledVariant() {
  const [width, height, lineLength] = (recall("board") ?? "").split(" ").map(Number);
  return [width, height, lineLength].every(Number.isInteger) ? nearestVariant({ width, height, lineLength }) : undefined;
}

customElements.define("ttt-variant-picker", VariantPicker);
