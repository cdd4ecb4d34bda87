import "../common/name-element.js";
import "../live/element.js";
import { find, onClick, setText } from "../common/dom.js";
import { gameURL } from "../common/site.js";
import { showConnectionStatus, showRefusal } from "../common/toasts.js";
import { Matchmaker } from "./matchmaker.js";
import { rememberFields } from "./memory.js";
import { createOptions } from "./modes.js";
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
      this.#seek(this.#picker.variant, this.#clock, "someone else asks for");
      return;
    }
    if (mode === "join") {
      const { initialMs, incrementMs } = button.dataset;
      const name = find(button, ".name", HTMLElement).textContent;
      // The name is isolated, since it may be written from right to left.
      this.#seek(variantOf(button), clockOf(Number(initialMs), Number(incrementMs)), `you are matched with \u2068${name}\u2069, or anyone else who wants`);
      return;
    }
    this.#busy = button;
    button.setAttribute("aria-busy", "true");
    this.#matchmaker.create(this.#picker.variant, { ...createOptions(button, this.#form), clock: this.#clock });
  }

  /**
   * @param {Variant} variant
   * @param {object | undefined} clock
   * @param {string} when The words between "The game starts when" and the board.
   */
  #seek(variant, clock, when) {
    const { width, height, lineLength } = variant;
    this.#waitingText = `The game starts when ${when} ${width}×${height}, ${lineLength} in a row${clock ? ", with this clock" : ""}.`;
    this.#seekDialog.showModal();
    this.#matchmaker.seek({ ...variant, clock });
  }

  get #clock() {
    const [initial, increment] = find(this, "#clock", HTMLSelectElement).value.split("+").map(Number);
    return clockOf(initial * 1000, increment * 1000);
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
