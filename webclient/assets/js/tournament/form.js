import "../common/name-element.js";
import "../live/element.js";
import { find } from "../common/dom.js";
import { createOnSubmit } from "./create.js";
import { EntrantRows } from "./entrants.js";
import { readSettings } from "./settings.js";

const MAX_OPENINGS_BYTES = 1 << 20;

/** <ttt-tournament-form> starts a tournament of bots and goes to it. The server checks the settings. */
class TournamentForm extends HTMLElement {
  #form = find(this, "form", HTMLFormElement);

  connectedCallback() {
    new EntrantRows(this.#form);
    const picker = find(this, "#openings-file", HTMLInputElement);
    picker.addEventListener("change", () => this.#loadOpenings(picker));
    // A field that is not valid can get the focus only when it is shown.
    const more = find(this, "#more", HTMLDetailsElement);
    more.addEventListener("invalid", () => (more.open = true), { capture: true });
    this.#form.addEventListener("change", () => this.#showRounds());
    addEventListener("pageshow", () => this.#showRounds()); // not sooner, since the browser restores no value to a disabled field
    createOnSubmit(this.#form, "sent", () => readSettings(this.#form));
  }

  #showRounds() {
    const unused = find(this, "[name=format]", HTMLSelectElement).value !== "swiss";
    find(this, "#rounds", HTMLElement).hidden = unused;
    find(this, "#rounds input", HTMLInputElement).disabled = unused;
  }

  /** @param {HTMLInputElement} picker */
  #loadOpenings(picker) {
    const file = picker.files?.[0];
    if (!file) return;
    const tooLarge = file.size > MAX_OPENINGS_BYTES;
    find(this, ".refusal", HTMLElement).textContent = tooLarge ? `${file.name} is larger than 1 MiB, the most for openings.` : "";
    if (tooLarge) {
      picker.value = "";
    } else {
      const reader = new FileReader(); // which, unlike file.text(), reads UTF-16 by its byte order mark
      reader.addEventListener("load", () => (find(this, "#openings", HTMLTextAreaElement).value = String(reader.result)));
      reader.readAsText(file);
    }
  }
}

customElements.define("ttt-tournament-form", TournamentForm);
