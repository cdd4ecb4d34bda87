import { find, setText } from "../common/dom.js";
import { withStorage } from "../common/storage.js";
import { showNotice, showRefusal } from "../common/toasts.js";

/** @import { ChatLine } from "../common/protocol.js" */

const LINES_KEPT = 100;

/** The chat's panel, and the button that opens it. */
export class Chat {
  #panel;
  #button;
  #log;
  #mute;
  #game;
  #unread = 0;

  /**
   * @param {HTMLElement} page
   * @param {string} game
   * @param {(text: string) => Promise<unknown>} say Rejects with a Refusal.
   */
  constructor(page, game, say) {
    this.#panel = find(page, "#chat", HTMLElement);
    this.#button = find(page, "[data-action=chat]", HTMLElement);
    this.#log = find(this.#panel, "[role=log]", HTMLElement);
    this.#mute = find(this.#panel, "#mute", HTMLInputElement);
    this.#game = game;
    this.#mute.checked = Boolean(withStorage((storage) => storage.getItem(this.#muteKey)));
    this.#applyMute();
    this.#mute.addEventListener("change", () => this.#applyMute());
    this.#panel.addEventListener("keydown", ({ key }) => key === "Escape" && this.toggle());
    const field = find(this.#panel, "form input", HTMLInputElement);
    this.#panel.addEventListener("submit", (event) => {
      event.preventDefault();
      const text = field.value.trim();
      field.value = ""; // at once, so that a second Enter has nothing to send
      if (!text) return;
      say(text).catch((error) => {
        field.value = `${text} ${field.value}`.trimEnd();
        showRefusal(error);
      });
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

  /** @param {string} rematch It keeps the lines and the mute, since it has the same players. */
  continueIn(rematch) {
    this.#game = rematch;
    this.#applyMute();
  }

  /**
   * Shows a line, or updates it if it is shown already.
   * @param {ChatLine} line
   * @param {{own: boolean, seen: boolean}} about Whether the visitor said it, and whether an earlier page showed it.
   */
  receive({ id, from, text, undelivered }, { own, seen }) {
    const known = document.getElementById(id);
    const entry = known ?? this.#log.appendChild(Object.assign(document.createElement("p"), { id, className: own ? "own" : "" }));
    const make = (/** @type {string} */ tag, /** @type {string} */ textContent) => Object.assign(document.createElement(tag), { textContent });
    if (!known) entry.append(Object.assign(make("bdi", from.name), { className: "name" }), " ", make("bdi", text), make("small", ""));
    setText(find(entry, "small", HTMLElement), own && undelivered ? " Not delivered yet" : "");
    if (known) return;
    if (this.#log.children.length > LINES_KEPT) this.#log.firstElementChild?.remove();
    this.#log.scrollTop = this.#log.scrollHeight;
    if (!this.#panel.hidden || own || seen || this.#mute.checked) return;
    this.#count(this.#unread + 1);
    showNotice(`\u2068${from.name}\u2069: \u2068${text}\u2069`, { oneLine: true });
  }

  get #muteKey() {
    return `tictactoe.mute.${this.#game}`;
  }

  #applyMute() {
    const muted = this.#mute.checked;
    withStorage((storage) => (muted ? storage.setItem(this.#muteKey, "true") : storage.removeItem(this.#muteKey)));
    for (const element of [this.#button, this.#log]) element.classList.toggle("muted", muted);
    this.#button.title = muted ? "Chat, muted" : "Chat";
    this.#button.setAttribute("aria-label", this.#button.title);
  }

  /** @param {number} unread */
  #count(unread) {
    this.#unread = unread;
    setText(find(this.#button, ".count", HTMLElement), unread ? String(unread) : "");
  }
}
