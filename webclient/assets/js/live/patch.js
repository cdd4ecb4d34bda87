// Makes a part of the page like a fresh copy of it. Whatever is in both stays where it
// is, and so keeps its focus, its scroll and what was typed into it.

/**
 * If the focused element goes, the focus goes to a link to the same place, or else to its section.
 * @param {Element} shown
 * @param {Element} fresh Its nodes may be taken.
 */
export function patchKeepingFocus(shown, fresh) {
  const focused = document.activeElement;
  const section = focused?.closest("[tabindex]");
  patch(shown, fresh);
  if (!focused || focused.isConnected) return;
  const links = [...(section ?? shown).querySelectorAll("a")];
  const successor = links.find((link) => link.getAttribute("href") === focused.getAttribute("href")) ?? section;
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}

/**
 * An element with data-kept belongs to another script, and is left alone.
 * @param {Node} shown
 * @param {Node} fresh
 */
function patch(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  if (!(shown instanceof Element && fresh instanceof Element)) {
    shown.nodeValue = fresh.nodeValue;
  } else if (!shown.hasAttribute("data-kept")) {
    patchAttributes(shown, fresh);
    patchChildren(shown, fresh);
  }
}

/**
 * @param {Element} shown
 * @param {Element} fresh
 */
function patchAttributes(shown, fresh) {
  for (const name of shown.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
}

/**
 * A child with an id is found wherever it is. Any other must be next in line.
 * @param {Element} shown
 * @param {Element} fresh
 */
function patchChildren(shown, fresh) {
  const waiting = [...shown.childNodes];
  for (const child of [...fresh.childNodes]) {
    const candidates = child instanceof Element && child.id ? waiting : waiting.slice(0, 1);
    const place = candidates.findIndex((candidate) => identity(candidate) === identity(child));
    if (place < 0) {
      shown.insertBefore(child, waiting[0] ?? null);
      continue;
    }
    waiting.splice(0, place).forEach((skipped) => skipped.remove());
    patch(waiting[0], child);
    waiting.shift();
  }
  waiting.forEach((left) => left.remove());
}

/**
 * A link is never pointed elsewhere, since someone may be about to follow it.
 * @param {Node} node
 */
function identity(node) {
  return node instanceof Element ? `${node.nodeName} ${node.id} ${node.getAttribute("href")}` : node.nodeName;
}
