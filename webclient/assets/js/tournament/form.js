import "../common/name-element.js";
import "../live/element.js";
import { Connection } from "../common/connection.js";
import { find, onClick, whileDisabled } from "../common/dom.js";
import { Refusal } from "../common/protocol.js";
import { call, siteURL } from "../common/site.js";
import { showConnectionStatus } from "../common/toasts.js";
import { visitor } from "../common/visitor.js";
import { EntrantRows } from "./entrants.js";
import { readSettings } from "./settings.js";

const MAX_OPENINGS_BYTES = 1 << 20;

/** <ttt-tournament-form> starts a tournament and goes to it. The server checks the settings. */
class TournamentForm extends HTMLElement {
  #form = find(this, "form", HTMLFormElement);
  #entrants = new EntrantRows(this.#form);

  connectedCallback() {
    const picker = find(this, "#openings-file", HTMLInputElement);
    picker.addEventListener("change", () => this.#loadOpenings(picker));
    // A field that is not valid can get the focus only when it is shown.
    const more = find(this, "#more", HTMLDetailsElement);
    more.addEventListener("invalid", () => (more.open = true), { capture: true });
    onClick(this, "#enter-all", () => {
      for (const box of this.querySelectorAll("#guests input:not(:checked)")) {
        if (box instanceof HTMLElement) box.click();
      }
    });
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      whileDisabled(find(this, "#start", HTMLElement), () => this.#start());
    });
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

  async #start() {
    const refusal = find(this, ".refusal", HTMLElement);
    refusal.replaceChildren();
    this.#entrants.update(); // a ticked bot may have gone
    try {
      await signIn();
      const { id } = await call("POST", "v1/tournaments", readSettings(this.#form));
      location.assign(siteURL(`t/${id}`));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal.textContent = error.message;
    }
  }
}

/** Makes a player, unless a socket shows that another tab has made one. */
async function signIn() {
  const connection = new Connection({
    resume: async ({ player }) => visitor.adopt(player),
    receive: () => undefined,
    statusChanged: showConnectionStatus,
  });
  await visitor.signIn(connection).finally(() => connection.close());
}

customElements.define("ttt-tournament-form", TournamentForm);
