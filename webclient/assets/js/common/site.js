import { find } from "./dom.js";
import { showSignedOut, shownPlayer } from "./identity.js";
import { Refusal } from "./protocol.js";

const TIMEOUT_MS = 20_000;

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
 * The server changes nothing for a page that shows another player than the cookie's.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>} The route's JSON, or an empty object if it has none.
 */
export async function call(method, path, body) {
  const request = {
    method,
    headers: { "Content-Type": "application/json", ...(method !== "GET" && { "Tictactoe-Player": shownPlayer() }) },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  };
  const response = await fetch(siteURL(path), request).catch(() => undefined);
  if (response?.status === 204) return {};
  const answer = await response?.json().catch(() => undefined);
  if (response?.ok && answer) return answer;
  if (answer?.code === "unauthorized") showSignedOut();
  if (answer?.code && answer.message) throw new Refusal(answer);
  throw new Refusal({ code: "unavailable", message: `${describeFailure(response)} Try again in a moment.` });
}

/**
 * Says what went wrong with a request that got no refusal from the server itself.
 * @param {Response} [response] Left out if none came.
 */
export function describeFailure(response) {
  if (!response || response.ok) return navigator.onLine ? "The server cannot be reached." : "You are offline.";
  return response.status >= 500 ? "The server has a problem." : "The server refused that.";
}
