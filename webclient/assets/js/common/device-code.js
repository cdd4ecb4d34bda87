import { find } from "./dom.js";
import { call } from "./site.js";

/**
 * Makes a code for another device, and shows it in the "code" template. Rejects with a Refusal.
 * @param {string} [game] Where the code's link should lead.
 */
export async function showDeviceCode(game) {
  const { code, url, qr } = await call("POST", game ? `v1/me/links?game=${game}` : "v1/me/links");
  find(document, "#made svg", SVGSVGElement).setAttribute("viewBox", `0 0 ${qr.size} ${qr.size}`);
  find(document, "#made path", SVGPathElement).setAttribute("d", qr.path);
  find(document, "#code", HTMLElement).textContent = code;
  find(document, "#code-page", HTMLElement).textContent = url.replace(/[?#].*/, "");
  find(document, "#link-url", HTMLElement).textContent = url;
  find(document, "#made", HTMLElement).hidden = false;
}
