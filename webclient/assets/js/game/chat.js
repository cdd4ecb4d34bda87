import { find, setText } from "../common/dom.js";
import { Preference } from "../common/preference.js";
import { showNotice, showRefusal } from "../common/toasts.js";

/** @import { ChatLine } from "../common/protocol.js" */

const LINES_KEPT = 100;

/** The chat's panel, and the button that opens it. */
export class Chat {
  #panel;
  #button;
  #log;
  #muted = new Preference("mute", false);
  #unread = 0;

  /**
   * @param {HTMLElement} page
   * @param {(text: string) => Promise<unknown>} say Rejects with a Refusal.
   */
  constructor(page, say) {
    this.#panel = find(page, "#chat", HTMLElement);
    this.#button = find(page, "[data-action=chat]", HTMLElement);
    this.#log = find(this.#panel, "[role=log]", HTMLElement);
    this.#muted.bind(find(this.#panel, "#mute", HTMLInputElement));
    this.#panel.addEventListener("keydown", ({ key }) => key === "Escape" && this.toggle());
    const field = find(this.#panel, "form input", HTMLInputElement);
    this.#panel.addEventListener("submit", (event) => {
      event.preventDefault();
      const text = field.value;
      say(text).then(() => {
        if (field.value === text) field.value = "";
      }, showRefusal);
    });
  }

  toggle() {
    const open = Boolean(this.#panel.hidden);
    this.#panel.hidden = !open;
    this.#button.setAttribute("aria-expanded", String(open));
    this.#count(0);
    (open ? find(this.#panel, "form input", HTMLElement) : this.#button).focus();
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  /**
   * @param {ChatLine} line
   * @param {boolean} own Whether the visitor said it.
   */
  receive({ from, text }, own) {
    if (this.#muted.on && !own) return;
    const entry = document.createElement("p");
    const isolated = (/** @type {string} */ words) => Object.assign(document.createElement("bdi"), { textContent: words });
    entry.append(Object.assign(isolated(from.name), { className: "name" }), " ", isolated(text));
    this.#log.append(entry);
    if (this.#log.children.length > LINES_KEPT) this.#log.firstElementChild?.remove();
    this.#log.scrollTop = this.#log.scrollHeight;
    if (!this.#panel.hidden || own) return;
    this.#count(this.#unread + 1);
    showNotice(`\u2068${from.name}\u2069: \u2068${text}\u2069`);
  }

  /** @param {number} unread */
  #count(unread) {
    this.#unread = unread;
    setText(find(this.#button, ".count", HTMLElement), unread ? String(unread) : "");
  }
}
