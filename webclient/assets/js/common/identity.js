// Whom this page shows as its visitor. The cookie can change while a page is open.
// The page must then stop, rather than act as someone else.

import { find } from "./dom.js";
import { withStorage } from "./storage.js";

/** @import { Player } from "./protocol.js" */

/** @type {string | undefined} */
let shownID = JSON.parse(document.querySelector("script#player")?.textContent ?? "null")?.id;

/** Returns the value of the header with which the server checks a request. */
export function shownPlayer() {
  return shownID ?? "none";
}

/** @param {Player} player The page's first player. Later ones are ignored. */
export function adoptPlayer(player) {
  shownID ??= player.id;
}

/**
 * Reports whether the page shows another player than the server knows.
 * @param {Player | undefined} player
 */
export function isStale(player) {
  return shownID !== undefined && shownID !== player?.id;
}

/** @param {Player} player The one who has just signed in with a code. */
export function rememberLinked(player) {
  withStorage((storage) => storage.setItem("linked", player.id));
}

/**
 * Reports whether a player signed in with a code, and so was not made in this browser.
 * @param {Player} player
 */
export function wasLinked(player) {
  return withStorage((storage) => storage.getItem("linked")) === player.id;
}

/** Covers the page with the advice to reload it. */
export function showSignedOut() {
  const dialog = find(document, "#signed-out", HTMLDialogElement);
  dialog.onclose = () => location.reload();
  if (!dialog.open) dialog.showModal();
}
