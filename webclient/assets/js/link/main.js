// The page that makes a code on one device, uses it on another, and signs devices out.

import { find, onClick, whileDisabled } from "../common/dom.js";
import { rememberLinked } from "../common/identity.js";
import { call, siteURL } from "../common/site.js";
import { showNotice, showRefusal } from "../common/toasts.js";

const form = find(document, "#take", HTMLFormElement);
const field = find(form, "input", HTMLInputElement);

// A link only fills the field in, so that a preview or a stranger's link signs nobody in.
function readFragment() {
  if (!location.hash || location.hash === "#devices") return;
  field.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  find(form, "button", HTMLButtonElement).focus();
}

async function makeCode() {
  const { code, url, qr } = await call("POST", "v1/me/links");
  find(document, "#made svg", SVGSVGElement).setAttribute("viewBox", `0 0 ${qr.size} ${qr.size}`);
  find(document, "#made path", SVGPathElement).setAttribute("d", qr.path);
  find(document, "#code", HTMLElement).textContent = code;
  find(document, "#link-url", HTMLElement).textContent = url;
  find(document, "#made", HTMLElement).hidden = false;
}

async function useCode() {
  const { player } = await call("POST", "v1/players", { link: field.value });
  rememberLinked(player);
  location.assign(siteURL("#my-games"));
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
  "#make-code": makeCode, "#sign-out": askToSignOut, "#confirm-sign-out": signOut, "#sign-out-others": signOutOthers,
})) {
  onClick(document.body, selector, (button) => whileDisabled(button, action).catch(showRefusal));
}
form.addEventListener("submit", (event) => {
  event.preventDefault();
  useCode().catch(showRefusal);
});
