import { BoardElement } from "../board/element.js";
import { find, onClick, setText } from "../common/dom.js";
import { withRule } from "../common/variant.js";
import { recall, remember } from "./memory.js";
import { isUnfair, needsSwap, outlookOf } from "./outlook.js";
import { exampleWin, GOMOKU_LINE, nearestVariant, variantKey, variantOf } from "./variant.js";

/** @import { Variant } from "../common/protocol.js" */

/** @typedef {"width" | "height" | "lineLength"} Dimension */

/** @type {readonly Dimension[]} */
const DIMENSIONS = ["width", "height", "lineLength"];

/**
 * <ttt-variant-picker> chooses a board and the swap rule, and keeps them for the next visit. It can never hold a board
 * that cannot be played. Each choice of a board is a change event.
 */
export class VariantPicker extends HTMLElement {
  variant = recalledVariant() ?? variantOf(find(this, ".presets button", HTMLElement));
  #exact = find(this, ".exact input", HTMLInputElement);
  #swap = find(this, ".swap input", HTMLInputElement);
  /** The boards that need the swap rule share one choice, which starts on. The rest share another, which starts off. */
  #swapFor = { neededSwap: recall("neededSwap") !== "false", otherSwap: recall("otherSwap") === "true" };

  connectedCallback() {
    this.#swap.addEventListener("change", () => this.#chooseSwap(this.#swap.checked));
    this.#exact.addEventListener("change", () => this.#choose(withRule(this.variant, this.#exact.checked)));
    onClick(this, ".presets button", (button) => this.#choose(variantOf(button)));
    for (const dimension of DIMENSIONS) {
      onClick(this.#stepper(dimension), "button", (button) => this.#choose(this.#stepped(dimension, button)));
    }
    this.#draw();
  }

  get swap() {
    return this.#swapFor[this.#swapKey];
  }

  get #swapKey() {
    return needsSwap(this.variant) ? "neededSwap" : "otherSwap";
  }

  /** @param {boolean} swap */
  #chooseSwap(swap) {
    this.#swapFor[this.#swapKey] = swap;
    remember(this.#swapKey, String(swap));
    this.#draw();
  }

  /** @param {Variant} variant */
  #choose(variant) {
    this.variant = variant;
    remember("board", variantKey(variant));
    this.#draw();
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Dimension} dimension */
  #stepper(dimension) {
    return find(this, `[data-dimension=${dimension}]`, HTMLElement);
  }

  /**
   * Returns what pressing one of a stepper's buttons would choose.
   * @param {Dimension} dimension
   * @param {HTMLElement} button
   */
  #stepped(dimension, button) {
    return nearestVariant({ ...this.variant, [dimension]: this.variant[dimension] + Number(button.dataset.step) });
  }

  /** @param {Variant} variant */
  #isChosen(variant) {
    return variantKey(variant) === variantKey(this.variant);
  }

  #draw() {
    find(this, "ttt-board", BoardElement).show(exampleWin(this.variant));
    find(this, ".exact", HTMLElement).hidden = this.variant.lineLength !== GOMOKU_LINE;
    this.#exact.checked = this.variant.rule === "exact";
    this.#swap.checked = this.swap;
    const caption = find(this, ".outlook", HTMLElement);
    const outlook = outlookOf(this.variant, this.swap);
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
  const words = (recall("board") ?? "").split(" ");
  const [width, height, lineLength] = words.map(Number);
  if (![width, height, lineLength].every(Number.isInteger)) return undefined;
  return nearestVariant(withRule({ width, height, lineLength }, words[3] === "exact"));
}

customElements.define("ttt-variant-picker", VariantPicker);
