// The page that makes a code on one device, and spends it on another.

import { find } from "../common/dom.js";
import { call, siteURL } from "../common/site.js";
import { showRefusal } from "../common/toasts.js";

const form = find(document, "#take", HTMLFormElement);
const field = find(form, "input", HTMLInputElement);

// A link only fills the field in, so that a preview or a stranger's link signs nobody in.
function readFragment() {
  if (!location.hash) return;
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
  await call("POST", "v1/players", { link: field.value });
  location.assign(siteURL("#my-games"));
}

readFragment();
addEventListener("hashchange", readFragment);
document.querySelector("#make-code")?.addEventListener("click", () => makeCode().catch(showRefusal));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  useCode().catch(showRefusal);
});
