import { find } from "./dom.js";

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
