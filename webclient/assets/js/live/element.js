import { find, setText } from "../common/dom.js";
import { onWake } from "../common/wake.js";
import { patchKeepingFocus } from "./patch.js";

const PATIENCE_MS = 10_000;

/**
 * <ttt-live data-every-ms> keeps its content fresh while it can be seen, by asking for its page again.
 * It stops when the page comes without data-every-ms. A page has at most one.
 */
export class LiveElement extends HTMLElement {
  #offline = Object.assign(document.createElement("p"), { className: "toast offline", role: "status" });
  #timer = 0;
  #asked = 0;

  connectedCallback() {
    find(document, ".toasts", HTMLElement).append(this.#offline);
    onWake(() => this.refresh());
    this.#schedule();
  }

  /** Supersedes a refresh that is under way. */
  async refresh() {
    if (document.hidden) return;
    clearTimeout(this.#timer);
    const asked = ++this.#asked;
    const fresh = (await fetchPage())?.querySelector(this.localName);
    if (asked !== this.#asked) return;
    setText(this.#offline, fresh ? "" : "Offline. This page may be out of date.");
    if (fresh) patchKeepingFocus(this, fresh);
    this.#schedule();
  }

  #schedule() {
    const { everyMs } = this.dataset;
    if (everyMs) this.#timer = setTimeout(() => this.refresh(), Number(everyMs));
  }
}

/** Resolves to nothing if the server cannot be reached. */
async function fetchPage() {
  try {
    const response = await fetch(location.href, { signal: AbortSignal.timeout(PATIENCE_MS) });
    return new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    return undefined;
  }
}

customElements.define("ttt-live", LiveElement);
