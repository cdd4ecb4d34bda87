import { find, onClick, setText } from "../common/dom.js";
import { keep, kept } from "./draft.js";

/**
 * @typedef {object} Entrant
 * @property {string} bot
 * @property {string} key Tells apart two entrants that are the same bot.
 * @property {HTMLFieldSetElement} row Its own settings.
 * @property {HTMLLIElement} seed Its line in the order of seeding.
 */

/**
 * EntrantRows keeps the form's entrants, in the order of seeding. The ticks follow them,
 * so a bot stays entered while it is disconnected and has no box to tick.
 */
export class EntrantRows {
  #form;
  #anchor;
  /** @type {Entrant[]} */
  #entrants = [];
  #made = 0;

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.#form = form;
    this.#anchor = find(form, "#anchor", HTMLSelectElement);
    this.#restore();
    form.addEventListener("change", ({ target }) => {
      if (target instanceof HTMLInputElement && target.name === "entrants") this.#setEntered(target.value, target.checked);
      this.#update();
    });
    onClick(form, "#enter-all", () => {
      for (const box of find(form, "#guests", HTMLElement).querySelectorAll("input")) this.#setEntered(box.value, true);
      this.#update();
    });
    new MutationObserver(() => this.#draw()).observe(find(form, "#guests", HTMLElement), { childList: true, subtree: true });
  }

  /** Enters the bots that were entered before Back, and any that were ticked before this script ran. */
  #restore() {
    const { entrants = [], anchor = -1 } = kept("entrants") ?? {};
    for (const { bot, values } of entrants) {
      this.#add(bot).row.querySelectorAll("input").forEach((input, i) => (input.value = values[i] ?? ""));
    }
    for (const bot of new FormData(this.#form).getAll("entrants")) this.#setEntered(String(bot), true);
    this.#draw();
    this.#anchor.value = this.#entrants[anchor]?.key ?? "";
  }

  #update() {
    this.#draw();
    keep("entrants", {
      entrants: this.#entrants.map(({ bot, row }) => ({ bot, values: [...row.querySelectorAll("input")].map(({ value }) => value) })),
      anchor: this.#anchor.selectedIndex - 1,
    });
  }

  #draw() {
    const boxes = [...this.#form.querySelectorAll("input")].filter(({ name }) => name === "entrants");
    for (const box of boxes) box.checked = this.#count(box.value) > 0;
    const chosen = this.#anchor.value;
    this.#anchor.replaceChildren(new Option("None", ""));
    this.#entrants.forEach(({ bot, key, row, seed }, i) => {
      const name = find(row, ".alias", HTMLInputElement).value || bot;
      this.#anchor.add(new Option(name, key, false, key === chosen));
      setText(find(seed, ".name", HTMLElement), name);
      find(seed, "small", HTMLElement).hidden = boxes.some(({ value }) => value === bot);
      find(seed, "button", HTMLElement).setAttribute("aria-label", `Leave out ${name}`);
      const place = find(seed, "select", HTMLSelectElement);
      place.setAttribute("aria-label", `Seed of ${name}`);
      while (place.length < this.#entrants.length) place.add(new Option(String(place.length + 1)));
      place.length = this.#entrants.length;
      place.selectedIndex = i;
    });
  }

  /** @param {string} bot */
  #count(bot) {
    return this.#entrants.filter((entrant) => entrant.bot === bot).length;
  }

  /**
   * @param {string} bot
   * @param {boolean} entered
   */
  #setEntered(bot, entered) {
    if (entered && !this.#count(bot)) this.#add(bot);
    if (!entered) this.#entrants.filter((entrant) => entrant.bot === bot).forEach((entrant) => this.#remove(entrant));
  }

  /** @param {string} bot */
  #add(bot) {
    const copy = (/** @type {string} */ id) => document.importNode(find(this.#form, id, HTMLTemplateElement).content, true);
    const row = find(copy("#own-row"), "fieldset", HTMLFieldSetElement);
    const seed = find(copy("#seed"), "li", HTMLLIElement);
    const entrant = { bot, key: String(++this.#made), row, seed };
    Object.assign(row.dataset, { bot, key: entrant.key });
    find(row, "legend", HTMLElement).textContent = bot;
    find(row, ".alias", HTMLInputElement).placeholder = bot;
    onClick(row, ".enter-again", () => this.#enterAgain(bot));
    onClick(row, ".leave-out", () => this.#leaveOut(entrant, "#more summary"));
    onClick(seed, ".unseed", () => this.#leaveOut(entrant, "#seeding select, [name=format]"));
    const place = find(seed, "select", HTMLSelectElement);
    place.addEventListener("change", () => {
      this.#remove(entrant);
      this.#insert(entrant, place.selectedIndex);
      place.focus();
    });
    this.#insert(entrant, this.#entrants.length);
    return entrant;
  }

  /** @param {string} bot */
  #enterAgain(bot) {
    const alias = find(this.#add(bot).row, ".alias", HTMLInputElement);
    alias.value = `${bot}-${this.#count(bot)}`;
    alias.focus();
    this.#update();
  }

  /**
   * @param {Entrant} entrant
   * @param {string} successor Selects what gets the focus.
   */
  #leaveOut(entrant, successor) {
    this.#remove(entrant);
    find(this.#form, successor, HTMLElement).focus({ preventScroll: true });
    this.#update();
  }

  /**
   * @param {Entrant} entrant
   * @param {number} index
   */
  #insert(entrant, index) {
    const next = this.#entrants.at(index);
    find(this.#form, "#own-settings", HTMLElement).insertBefore(entrant.row, next?.row ?? null);
    find(this.#form, "#seeding ol", HTMLElement).insertBefore(entrant.seed, next?.seed ?? null);
    this.#entrants.splice(index, 0, entrant);
  }

  /** @param {Entrant} entrant */
  #remove(entrant) {
    entrant.row.remove();
    entrant.seed.remove();
    this.#entrants = this.#entrants.filter((other) => other !== entrant);
  }
}
