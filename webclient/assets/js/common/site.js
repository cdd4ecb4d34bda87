import { find } from "./dom.js";
import { Refusal } from "./protocol.js";

const PATIENCE_MS = 20_000;

/**
 * Resolves a path against the prefix that the site is served under.
 * @param {string} path Without a leading slash.
 */
export function siteURL(path) {
  return new URL(document.documentElement.dataset.base + path, location.href);
}

/** @param {string} game */
export function gameURL(game) {
  return siteURL(`g/${game}`);
}

/**
 * Reads a JSON block that the server put in the page.
 * @param {string} id
 */
export function pageData(id) {
  return JSON.parse(find(document, `script#${id}`, HTMLScriptElement).text);
}

/**
 * Uses one of the server's routes. Rejects with a Refusal.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
export async function call(method, path, body) {
  const request = {
    method,
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE_MS),
  };
  const answer = await fetch(siteURL(path), request)
    .then((response) => response.json())
    .catch(() => ({ code: "unavailable", message: "The server cannot be reached. Try again in a moment." }));
  if (answer.message) throw new Refusal(answer);
  return answer;
}
