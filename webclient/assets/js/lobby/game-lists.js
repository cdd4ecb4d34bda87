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
      if (replacement instanceof HTMLElement && !replacement.isEqualNode(section)) {
        replaceKeepingFocus(section, replacement);
      }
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
 * If the focused game has left the list, the focus goes to the section.
 * @param {Element} section
 * @param {HTMLElement} replacement
 */
function replaceKeepingFocus(section, replacement) {
  const focused = section.contains(document.activeElement) ? document.activeElement : null;
  section.replaceWith(replacement);
  if (!focused) return;
  const links = [...replacement.querySelectorAll("a")];
  const successor = links.find((link) => link.getAttribute("href") === focused.getAttribute("href"));
  (successor ?? replacement).focus({ preventScroll: true });
}

customElements.define("ttt-game-lists", GameLists);
