import "../common/name-element.js";
import "../live/element.js";
import { Connection } from "../common/connection.js";
import { find, onClick, whileDisabled } from "../common/dom.js";
import { Refusal } from "../common/protocol.js";
import { call, siteURL } from "../common/site.js";
import { showConnectionStatus } from "../common/toasts.js";
import { visitor } from "../common/visitor.js";

/** <ttt-tournament-form> starts a tournament and goes to it. The server checks the settings. */
class TournamentForm extends HTMLElement {
  #form = find(this, "form", HTMLFormElement);
  /** @type {string[]} In the order of ticking, which is the order of seeding. */
  #ticked = [];

  connectedCallback() {
    this.#form.addEventListener("change", () => (this.#ticked = this.#entrants()));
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

  #entrants() {
    const checked = new FormData(this.#form).getAll("entrants").map(String);
    return [...new Set([...this.#ticked.filter((name) => checked.includes(name)), ...checked])];
  }

  #settings() {
    const numbers = [...this.querySelectorAll("input")].filter(({ type, value }) => type === "number" && value);
    return {
      entrants: this.#entrants(),
      format: find(this, "[name=format]", HTMLSelectElement).value,
      ...Object.fromEntries(numbers.map(({ name, valueAsNumber }) => [name, valueAsNumber])),
    };
  }

  async #start() {
    const refusal = find(this, ".refusal", HTMLElement);
    refusal.replaceChildren();
    try {
      await signIn();
      const { id } = await call("POST", "v1/tournaments", this.#settings());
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
