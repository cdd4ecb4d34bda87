import { find, setText } from "../common/dom.js";
import { describeFailure } from "../common/site.js";
import { onWake } from "../common/wake.js";
import { patchKeepingFocus } from "./patch.js";

const TIMEOUT_MS = 10_000;

/**
 * <ttt-live data-every-ms> keeps its content fresh while it can be seen, by asking for that part of its page again.
 * It stops when the page comes without data-every-ms, and dispatches "refreshed" when its content has come.
 * <ttt-own> is the same for the part that differs for each visitor. A page has at most one of each.
 */
export class LiveElement extends HTMLElement {
  #problem = Object.assign(document.createElement("p"), { className: "toast offline", role: "status" });
  #timer = 0;
  #asked = 0;
  /** The ETag of what is shown, once it has been refreshed. */
  #version = "";

  connectedCallback() {
    if (this.localName === "ttt-live") find(document, ".toasts", HTMLElement).append(this.#problem);
    onWake(() => this.refresh());
    this.#schedule();
  }

  /** Supersedes a refresh that is under way. */
  async refresh() {
    if (document.hidden) return;
    clearTimeout(this.#timer);
    const asked = ++this.#asked;
    const answer = await fetchLivePart(this.localName, this.#version);
    if (asked !== this.#asked) return;
    setText(this.#problem, answer.problem ? `${answer.problem} This page may be out of date.` : "");
    if (answer.fresh) {
      this.#version = answer.version;
      patchKeepingFocus(this, answer.fresh);
      this.dispatchEvent(new Event("refreshed"));
    }
    this.#schedule();
  }

  #schedule() {
    const { everyMs } = this.dataset;
    if (everyMs) this.#timer = setTimeout(() => this.refresh(), Number(everyMs));
  }
}

/**
 * Resolves without `fresh` if the version is still current, or there is a problem.
 * @param {string} tag
 * @param {string} version
 * @returns {Promise<{version: string, fresh?: Element, problem?: string}>}
 */
async function fetchLivePart(tag, version) {
  try {
    const response = await fetch(location.href, {
      headers: { "X-Live-Part": tag === "ttt-own" ? "own" : "1", ...(version && { "If-None-Match": version }) },
      cache: "no-store",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (response.status === 304) return { version };
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = page.querySelector(tag);
    if (fresh) return { version: response.headers.get("ETag") ?? "", fresh };
    const refusal = response.status < 500 && page.querySelector(".problem p")?.textContent;
    return { version, problem: refusal || describeFailure(response) };
  } catch {
    return { version, problem: describeFailure() };
  }
}

customElements.define("ttt-live", LiveElement);
customElements.define("ttt-own", class extends LiveElement {});
