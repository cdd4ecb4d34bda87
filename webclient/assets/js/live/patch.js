// third-party/idiomorph.js is dist/idiomorph.esm.js of idiomorph 0.8.0, unchanged.
import { Idiomorph } from "../third-party/idiomorph.js";

/**
 * Makes a part of the page match a fresh copy, keeping focus, scroll and input where it can.
 * An element with data-kept belongs to another script, and is left alone.
 * If the focused element goes, the focus goes to a link to the same place, or else to its section.
 * @param {Element} shown
 * @param {Element} fresh Its nodes may be taken.
 */
export function patchKeepingFocus(shown, fresh) {
  const focused = document.activeElement;
  const section = focused?.closest("[tabindex]");
  /** @type {[Element, Element][]} */
  const changedLinks = [];
  /** @type {(before: Node, after: Node) => boolean} */
  const beforeNodeMorphed = (before, after) => {
    if (before.isEqualNode(after)) return false;
    if (!(before instanceof Element && after instanceof Element)) return true;
    // A link is replaced rather than pointed elsewhere, since someone may be about to follow it.
    const relinked = before.matches("a") && before.getAttribute("href") !== after.getAttribute("href");
    if (relinked) changedLinks.push([before, after]);
    return !relinked && !before.hasAttribute("data-kept");
  };
  Idiomorph.morph(shown, fresh, { callbacks: { beforeNodeMorphed } });
  for (const [before, after] of changedLinks) before.replaceWith(after);

  if (!focused || focused.isConnected) return;
  const links = [...(section ?? shown).querySelectorAll("a")];
  const successor = links.find((link) => link.getAttribute("href") === focused.getAttribute("href")) ?? section;
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}
