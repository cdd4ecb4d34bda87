import { siteURL } from "../common/site.js";
import { onWake } from "../common/wake.js";

const REFRESH_EVERY_MS = 3000;
const PATIENCE_MS = 10_000;

/** <ttt-game-lists> keeps the lobby's lists fresh while they can be seen, by asking for the lobby again. */
class GameLists extends HTMLElement {
  #refreshing = false;

  connectedCallback() {
    setInterval(() => this.#refresh(), REFRESH_EVERY_MS);
    onWake(() => this.#refresh());
  }

  async #refresh() {
    if (document.hidden || this.#refreshing) return;
    this.#refreshing = true;
    const fresh = (await fetchLobby())?.querySelector(this.localName);
    this.#refreshing = false;
    this.classList.toggle("stale", !fresh);
    if (!fresh) return;
    for (const section of this.querySelectorAll("section")) {
      const replacement = fresh.querySelector(`#${section.id}`);
      if (replacement && !replacement.isEqualNode(section)) replaceKeepingFocus(section, replacement);
    }
  }
}

/** Resolves to nothing if the server cannot be reached. */
async function fetchLobby() {
  try {
    const response = await fetch(siteURL(""), { signal: AbortSignal.timeout(PATIENCE_MS) });
    return new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    return undefined;
  }
}

/**
 * Leaves the section as it is if the focused game has no place in the replacement.
 * @param {Element} section
 * @param {Element} replacement
 */
function replaceKeepingFocus(section, replacement) {
  const focused = section.querySelector("a:focus")?.getAttribute("href");
  const successor = [...replacement.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused);
  if (focused && !successor) return;
  section.replaceWith(replacement);
  successor?.focus({ preventScroll: true });
}

customElements.define("ttt-game-lists", GameLists);
