import "../common/name-element.js";
import "../live/element.js";
import { Connection } from "../common/connection.js";
import { find, whileDisabled } from "../common/dom.js";
import { Refusal } from "../common/protocol.js";
import { call, siteURL } from "../common/site.js";
import { showConnectionStatus } from "../common/toasts.js";
import { visitor } from "../common/visitor.js";
import { keep, kept } from "./draft.js";
import { EntrantRows } from "./entrants.js";
import { readSettings } from "./settings.js";

const MAX_OPENINGS_BYTES = 1 << 20;

/** <ttt-tournament-form> starts a tournament and goes to it. The server checks the settings. */
class TournamentForm extends HTMLElement {
  #form = find(this, "form", HTMLFormElement);
  /** @type {{settings: string, key: string} | undefined} The last request. */
  #sent = kept("sent");

  connectedCallback() {
    new EntrantRows(this.#form);
    const picker = find(this, "#openings-file", HTMLInputElement);
    picker.addEventListener("change", () => this.#loadOpenings(picker));
    // A field that is not valid can get the focus only when it is shown.
    const more = find(this, "#more", HTMLDetailsElement);
    more.addEventListener("invalid", () => (more.open = true), { capture: true });
    this.#form.addEventListener("change", () => this.#showRounds());
    addEventListener("pageshow", () => {
      this.#sent = kept("sent");
      this.#showRounds(); // not sooner, since the browser restores no value to a disabled field
    });
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      whileDisabled(find(this, "#start", HTMLElement), () => this.#start());
    });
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

  async #start() {
    const refusal = find(this, ".refusal", HTMLElement);
    refusal.replaceChildren();
    const settings = readSettings(this.#form);
    const key = this.#keyFor(JSON.stringify(settings));
    try {
      await signIn();
      const { id } = await call("POST", "v1/tournaments", { ...settings, key });
      keep("sent", undefined); // after Back, the same settings make another tournament
      location.assign(siteURL(`t/${id}`));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal.textContent = error.message;
    }
  }

  /**
   * Gives the same settings the same key, so that they make one tournament however often they are sent.
   * @param {string} settings
   */
  #keyFor(settings) {
    if (this.#sent?.settings !== settings) this.#sent = { settings, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
    keep("sent", this.#sent);
    return this.#sent.key;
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
