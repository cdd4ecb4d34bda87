import { setText } from "../common/dom.js";

const TICK_MS = 200;
/** A time from the server is a moment old, so one this near to our own is ignored. */
const TOLERANCE_MS = 1500;

/** <ttt-countdown data-left-ms> counts down in its child. It never uses the device's date. */
class CountdownElement extends HTMLElement {
  static observedAttributes = ["data-left-ms"];
  #endsAt = -Infinity;
  #timer = 0;

  attributeChangedCallback() {
    const endsAt = performance.now() + Number(this.dataset.leftMs);
    if (Math.abs(endsAt - this.#endsAt) > TOLERANCE_MS) this.#endsAt = endsAt;
  }

  connectedCallback() {
    this.#timer = setInterval(() => this.#draw(), TICK_MS);
  }

  disconnectedCallback() {
    clearInterval(this.#timer);
  }

  #draw() {
    const seconds = Math.max(0, Math.ceil((this.#endsAt - performance.now()) / 1000));
    setText(this.firstElementChild ?? this, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  }
}

customElements.define("ttt-countdown", CountdownElement);
