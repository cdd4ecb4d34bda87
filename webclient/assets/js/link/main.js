// The page that makes a code on one device, uses it on another, and signs devices out.

import { showDeviceCode } from "../common/device-code.js";
import { find, onClick, whileDisabled } from "../common/dom.js";
import { rememberLinked } from "../common/identity.js";
import { MARKS } from "../common/protocol.js";
import { call, gameURL, siteURL } from "../common/site.js";
import { showNotice, showRefusal } from "../common/toasts.js";

/** @import { State } from "../common/protocol.js" */

const form = find(document, "#take", HTMLFormElement);
const field = find(form, "input", HTMLInputElement);

// A link only fills the field in, so that a preview or a stranger's link signs nobody in.
function readFragment() {
  if (!location.hash || location.hash === "#devices") return;
  field.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  find(form, "button", HTMLButtonElement).focus();
}

/** The field holds a code, or the whole link that ends in one. */
async function useCode() {
  const [, link = "", code] = field.value.match(/(?:(.*)#)?([^"]*)/) ?? [];
  const { player } = await call("POST", "v1/players", { link: code });
  rememberLinked(player);
  const game = (link || location.search).match(/[?&]game=([\w-]+)/)?.[1] ?? (await findCurrentGame(player.id));
  location.assign(game ? gameURL(game) : siteURL("#my-games"));
}

/**
 * A typed code names no game. The one meant is a game that cannot wait, or else the only one in play.
 * @param {string} player
 */
async function findCurrentGame(player) {
  /** @type {{games: State[]}} */
  const { games } = await call("GET", `v1/games?player=${player}&live=true`).catch(() => ({ games: [] }));
  const playing = games.filter(({ status, players }) => status === "PLAY" && MARKS.some((mark) => players[mark]?.id === player));
  return (playing.length === 1 ? playing[0] : playing.find(({ matched, clock }) => matched || clock))?.game;
}

async function askToSignOut() {
  const { count } = await call("GET", "v1/me/tokens");
  find(document, "#last-device", HTMLElement).hidden = count > 1;
  find(document, "#other-devices", HTMLElement).hidden = count <= 1;
  find(document, "#sign-out-dialog", HTMLDialogElement).showModal();
}

async function signOut() {
  await call("DELETE", "v1/me/token");
  location.assign(siteURL(""));
}

async function signOutOthers() {
  await call("DELETE", "v1/me/tokens");
  find(document, "#made", HTMLElement).hidden = true;
  showNotice("Only this device is signed in now.");
}

readFragment();
addEventListener("hashchange", readFragment);
for (const [selector, action] of Object.entries({
  "#make-code": showDeviceCode, "#sign-out": askToSignOut, "#confirm-sign-out": signOut, "#sign-out-others": signOutOthers,
})) {
  onClick(document.body, selector, (button) => whileDisabled(button, action).catch(showRefusal));
}
form.addEventListener("submit", (event) => {
  event.preventDefault();
  whileDisabled(find(form, "button", HTMLElement), useCode).catch(showRefusal);
});
