import { find, setText } from "../common/dom.js";
import { describeFailure } from "../common/site.js";
import { onWake } from "../common/wake.js";
import { patchKeepingFocus } from "./patch.js";

const TIMEOUT_MS = 10_000;

/**
 * <ttt-live data-every-ms> keeps its content fresh while it can be seen, by asking for that part of its page again.
 * It stops when the page comes without data-every-ms. A page has at most one.
 */
export class LiveElement extends HTMLElement {
  #problem = Object.assign(document.createElement("p"), { className: "toast offline", role: "status" });
  #timer = 0;
  #asked = 0;
  /** The ETag of what is shown, once it has been refreshed. */
  #version = "";

  connectedCallback() {
    find(document, ".toasts", HTMLElement).append(this.#problem);
    onWake(() => this.refresh());
    this.#schedule();
  }

  /** Supersedes a refresh that is under way. */
  async refresh() {
    if (document.hidden) return;
    clearTimeout(this.#timer);
    const asked = ++this.#asked;
    const answer = await fetchLivePart(this.#version);
    if (asked !== this.#asked) return;
    setText(this.#problem, answer.problem ? `${answer.problem} This page may be out of date.` : "");
    if (answer.fresh) {
      this.#version = answer.version;
      patchKeepingFocus(this, answer.fresh);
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
 * @param {string} version
 * @returns {Promise<{version: string, fresh?: Element, problem?: string}>}
 */
async function fetchLivePart(version) {
  try {
    const response = await fetch(location.href, {
      headers: { "X-Live-Part": "1", ...(version && { "If-None-Match": version }) },
      cache: "no-store",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (response.status === 304) return { version };
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = page.querySelector("ttt-live");
    if (fresh) return { version: response.headers.get("ETag") ?? "", fresh };
    const refusal = response.status < 500 && page.querySelector(".problem p")?.textContent;
    return { version, problem: refusal || describeFailure(response) };
  } catch {
    return { version, problem: describeFailure() };
  }
}

customElements.define("ttt-live", LiveElement);
