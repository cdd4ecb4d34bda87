import "../common/name-element.js";
import "../live/element.js";
import { find, onClick, setText } from "../common/dom.js";
import { gameURL } from "../common/site.js";
import { showConnectionStatus, showRefusal } from "../common/toasts.js";
import { variantName } from "../common/variant.js";
import { Matchmaker } from "./matchmaker.js";
import { rememberFields } from "./memory.js";
import { createOptions } from "./modes.js";
import { needsSwap } from "./outlook.js";
import { VariantPicker } from "./variant-picker.js";
import { variantOf } from "./variant.js";

/** @import { ConnectionStatus } from "../common/connection.js" */
/** @import { Variant } from "../common/protocol.js" */

/** <ttt-lobby> starts a game in the mode that is pressed, on the board that is picked. */
class LobbyElement extends HTMLElement {
  #picker = find(this, "ttt-variant-picker", VariantPicker);
  #form = find(this, ".modes", HTMLFormElement);
  #seekDialog = find(this, "#seek-dialog", HTMLDialogElement);
  /** @type {HTMLElement | undefined} The button whose game is being created. */
  #busy;
  /** What the seek's dialog says once the seek is placed. */
  #waitingText = "";
  #matchmaker = new Matchmaker({
    started: (game) => location.assign(gameURL(game)),
    statusChanged: (status) => this.#drawConnection(status),
    refused: (error) => {
      this.#reset();
      showRefusal(error);
    },
  });

  connectedCallback() {
    rememberFields(this);
    this.#describeLevel();
    this.#describeSeek();
    this.#picker.addEventListener("change", () => this.#describeSeek());
    this.#form.addEventListener("change", () => this.#describeLevel());
    // A browser may put a form's values back by itself, without a change event.
    addEventListener("pageshow", () => this.#describeLevel());
    onClick(document.body, "[data-mode]", (button) => this.#start(button));
    this.#seekDialog.addEventListener("close", () => this.#matchmaker.unseek());
    // The Back button may bring this page back just as it was left.
    addEventListener("pagehide", () => this.#reset());
  }

  /** @param {HTMLElement} button */
  #start(button) {
    const { mode = "" } = button.dataset;
    if (this.#busy) return;
    if (mode === "seek") {
      const { variant } = this.#picker;
      this.#seek({ ...variant, clock: this.#clock, swap: needsSwap(variant) }, "someone else asks for");
      return;
    }
    if (mode === "join") {
      const { initialMs, incrementMs, swap } = button.dataset;
      const terms = { ...variantOf(button), clock: clockOf(Number(initialMs), Number(incrementMs)), swap: swap === "true" };
      const name = find(button, ".name", HTMLElement).textContent;
      // The name is isolated, since it may be written from right to left.
      this.#seek(terms, `you are matched with \u2068${name}\u2069, or anyone else who wants`);
      return;
    }
    this.#busy = button;
    button.setAttribute("aria-busy", "true");
    this.#matchmaker.create(this.#picker.variant, { ...createOptions(button, this.#form, this.#picker.swap), clock: this.#clock });
  }

  /**
   * @param {Variant & {clock?: object, swap: boolean}} terms
   * @param {string} when The words between "The game starts when" and the board.
   */
  #seek(terms, when) {
    find(this, "#seek-rule", HTMLElement).hidden = !terms.swap;
    this.#waitingText = `The game starts when ${when} ${variantName(terms)}${terms.clock ? ", with this clock" : ""}.`;
    this.#seekDialog.showModal();
    this.#matchmaker.seek(terms);
  }

  get #clock() {
    const [initial, increment] = find(this, "#clock", HTMLSelectElement).value.split("+").map(Number);
    return clockOf(initial * 1000, increment * 1000);
  }

  #describeSeek() {
    find(this, "#seek-swap", HTMLElement).hidden = !needsSwap(this.#picker.variant);
  }

  #describeLevel() {
    const level = this.#form.querySelector(".levels :checked");
    if (level instanceof HTMLElement) setText(find(this, "#manner", HTMLElement), level.dataset.manner ?? "");
  }

  #reset() {
    this.#matchmaker.stop();
    this.#seekDialog.close();
    this.#busy?.removeAttribute("aria-busy");
    this.#busy = undefined;
  }

  /** @param {ConnectionStatus} status */
  #drawConnection(status) {
    setText(find(this, "#seek-detail", HTMLElement), status === "live" ? this.#waitingText : "Connecting…");
    showConnectionStatus(status);
  }
}

/**
 * @param {number} initialMs
 * @param {number} incrementMs
 */
function clockOf(initialMs, incrementMs) {
  return initialMs || incrementMs ? { initialMs, incrementMs } : undefined;
}

customElements.define("ttt-lobby", LobbyElement);
