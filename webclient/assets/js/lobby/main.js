import "../common/name-element.js";
import "../live/element.js";
import { find, onClick, setText } from "../common/dom.js";
import { gameURL } from "../common/site.js";
import { showConnectionStatus, showRefusal } from "../common/toasts.js";
import { setUpLevels } from "./levels.js";
import { Matchmaker } from "./matchmaker.js";
import { createOptions } from "./modes.js";
import { VariantPicker } from "./variant-picker.js";

/** @import { ConnectionStatus } from "../common/connection.js" */

/** <ttt-lobby> starts a game in the mode that is pressed, on the board that is picked. */
class LobbyElement extends HTMLElement {
  #picker = find(this, "ttt-variant-picker", VariantPicker);
  #form = find(this, ".modes", HTMLFormElement);
  #seekDialog = find(this, "#seek-dialog", HTMLDialogElement);
  /** @type {HTMLElement | undefined} The button whose game is being created. */
  #busy;
  #matchmaker = new Matchmaker({
    started: (game) => location.assign(gameURL(game)),
    statusChanged: (status) => this.#drawConnection(status),
    refused: (error) => {
      this.#reset();
      showRefusal(error);
    },
  });

  connectedCallback() {
    setUpLevels(this.#form);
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
      this.#seekDialog.showModal();
      this.#matchmaker.seek({ ...this.#picker.variant, clock: this.#clock });
      return;
    }
    this.#busy = button;
    button.setAttribute("aria-busy", "true");
    this.#matchmaker.create(this.#picker.variant, { ...createOptions(button, this.#form), clock: this.#clock });
  }

  get #clock() {
    const [initial, increment] = find(this, "#clock", HTMLSelectElement).value.split("+").map(Number);
    return initial || increment ? { initialMs: initial * 1000, incrementMs: increment * 1000 } : undefined;
  }

  #reset() {
    this.#matchmaker.stop();
    this.#seekDialog.close();
    this.#busy?.removeAttribute("aria-busy");
    this.#busy = undefined;
  }

  /** @param {ConnectionStatus} status */
  #drawConnection(status) {
    const { width, height, lineLength } = this.#picker.variant;
    const waiting = `The game starts when someone else asks for ${width}×${height}, ${lineLength} in a row${this.#clock ? ", with this clock" : ""}.`;
    setText(find(this, "#seek-detail", HTMLElement), status === "live" ? waiting : "Connecting…");
    showConnectionStatus(status);
  }
}

customElements.define("ttt-lobby", LobbyElement);
