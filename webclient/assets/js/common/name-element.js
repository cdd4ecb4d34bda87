import { find, setText } from "./dom.js";
import { siteURL } from "./site.js";
import { showRefusal } from "./toasts.js";
import { visitor } from "./visitor.js";

/** <ttt-name> shows the visitor's name and lets them change it. */
class NameElement extends HTMLElement {
  #input = find(this, "input", HTMLInputElement);

  connectedCallback() {
    visitor.name ||= this.#input.value;
    this.#draw();
    visitor.addEventListener("change", () => this.#draw());
    this.#input.addEventListener("change", () => this.#save());
  }

  async #save() {
    const name = this.#input.value.trim();
    if (name) await visitor.rename(name).catch(showRefusal);
    this.#draw();
  }

  #draw() {
    this.#input.value = visitor.name;
  }
}

/** Keeps the header's link true once the visitor is a player. */
function drawHeaderLink() {
  if (!visitor.player) return;
  const link = find(document, "#me", HTMLAnchorElement);
  link.href = siteURL(`p/${visitor.player.id}`).href;
  link.setAttribute("aria-label", `Your page: ${visitor.name}`);
  setText(find(link, ".name", HTMLElement), visitor.name);
}

visitor.addEventListener("change", drawHeaderLink);
customElements.define("ttt-name", NameElement);
