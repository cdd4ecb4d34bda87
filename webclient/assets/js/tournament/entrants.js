import { find, onClick } from "../common/dom.js";

/** EntrantRows keeps a row of settings for each entrant of the form. Their order is that of seeding. */
export class EntrantRows {
  #form;
  #list;
  #made = 0;

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.#form = form;
    this.#list = find(form, "#own-settings", HTMLElement);
    form.addEventListener("change", () => this.update());
    onClick(form, ".enter-again", (button) => {
      const bot = String(button.closest("fieldset")?.dataset.bot);
      const row = this.#add(bot);
      const alias = find(row, ".alias", HTMLInputElement);
      alias.value = `${bot}-${this.#rows().filter(({ dataset }) => dataset.bot === bot).length}`;
      alias.focus();
      this.update();
    });
    onClick(form, ".leave-out", (button) => {
      const bot = button.closest("fieldset")?.dataset.bot;
      button.closest("fieldset")?.remove();
      for (const box of form.querySelectorAll("input")) {
        if (box.name === "entrants" && box.value === bot) box.checked = this.#has(bot);
      }
      find(form, "#more summary", HTMLElement).focus();
      this.update();
    });
  }

  /** Gives rows to the ticked bots alone, and offers each row as the anchor. */
  update() {
    const ticked = new FormData(this.#form).getAll("entrants").map(String);
    for (const row of this.#rows()) {
      if (!ticked.includes(String(row.dataset.bot))) row.remove();
    }
    for (const bot of ticked) {
      if (!this.#has(bot)) this.#add(bot);
    }
    const anchor = find(this.#form, "#anchor", HTMLSelectElement);
    const chosen = anchor.value;
    const choices = this.#rows().map((row) => {
      const { bot, key } = row.dataset;
      return new Option(find(row, ".alias", HTMLInputElement).value || bot, key, false, key === chosen);
    });
    anchor.replaceChildren(new Option("None", ""), ...choices);
  }

  #rows() {
    return [...this.#list.querySelectorAll("fieldset")];
  }

  /** @param {string} bot */
  #has(bot) {
    return this.#rows().some(({ dataset }) => dataset.bot === bot);
  }

  /** @param {string} bot */
  #add(bot) {
    const { content } = find(this.#form, "#own-row", HTMLTemplateElement);
    const row = find(document.importNode(content, true), "fieldset", HTMLFieldSetElement);
    Object.assign(row.dataset, { bot, key: String(++this.#made) });
    find(row, "legend", HTMLElement).textContent = bot;
    find(row, ".alias", HTMLInputElement).placeholder = bot;
    this.#list.append(row);
    return row;
  }
}
