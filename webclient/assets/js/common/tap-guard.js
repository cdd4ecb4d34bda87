// Every page runs this. It drops a tap that was not meant for the control that it lands on:
// one where another control stood a moment ago, and the second half of a double tap on a button.

const GUARD_MS = 500;
/** Longer than the guard, since a busy device handles a tap some time after it is made. */
const MEMORY_MS = 10_000;
const CONTROLS = "a[href], button, label, summary";
/** These have a box, though they cannot be tapped. */
const OUT_OF_REACH = "[inert], details:not([open]) > :not(summary)";

/**
 * @typedef {object} Place
 * @property {Element | string} meaning Equal for two controls that do the same.
 * @property {DOMRect} box
 */

/** @type {Map<Element, Place>} */
let places = measure();
/** @type {(Place & {until: number})[]} */
let formerPlaces = [];
let shownAt = performance.now();
/** @type {WeakMap<Element, number>} When each button last acted. */
const actedAt = new WeakMap();
/** When the finger of the next click came down. A screen reader clicks without one. */
let touchedAt = 0;

/** @param {HTMLElement} control */
function meaningOf(control) {
  if (control instanceof HTMLAnchorElement) return control.href;
  const data = JSON.stringify(control.dataset);
  // The text of an icon is a count at most, which does not change what it does.
  return data === "{}" ? control : data + (control.getAttribute("aria-label") ?? control.textContent);
}

/** Finds the controls that can be tapped. */
function measure() {
  /** @type {Map<Element, Place>} */
  const found = new Map();
  for (const control of (document.querySelector("dialog[open]") ?? document).querySelectorAll(CONTROLS)) {
    if (control.closest(OUT_OF_REACH)) continue;
    const box = control.getBoundingClientRect();
    if (box.width && control instanceof HTMLElement) found.set(control, { meaning: meaningOf(control), box });
  }
  return found;
}

/** Remembers each control that has gone, moved or taken another meaning. */
function recordChanges() {
  const before = places;
  const now = performance.now();
  places = measure();
  formerPlaces = formerPlaces.filter(({ until }) => now - until < MEMORY_MS);
  for (const [control, was] of before) {
    const is = places.get(control);
    if (is?.meaning !== was.meaning || !sameBox(is.box, was.box)) formerPlaces.push({ ...was, until: now });
  }
}

/**
 * @param {DOMRect} a
 * @param {DOMRect} b
 */
function sameBox(a, b) {
  return a.left === b.left && a.top === b.top && a.right === b.right && a.bottom === b.bottom;
}

/**
 * Says whether a control takes a tap.
 * @param {HTMLElement} control
 * @param {number} time When the finger came down.
 * @param {{x: number, y: number}} [point] Left out for the keyboard.
 */
export function takesTap(control, time, point) {
  const isRecent = (/** @type {number} */ then) => time - then < GUARD_MS;
  if (isRecent(actedAt.get(control) ?? -Infinity)) return false;
  if (!point) return true;
  if (isRecent(shownAt)) return false;
  const meaning = meaningOf(control);
  const { x, y } = point;
  return !formerPlaces.some(({ box, ...former }) =>
    isRecent(former.until) && former.meaning !== meaning && x >= box.left && x < box.right && y >= box.top && y < box.bottom);
}

/** @param {MouseEvent} click */
function guard(click) {
  const control = click.target instanceof Element && click.target.closest(CONTROLS);
  if (!click.isTrusted || !(control instanceof HTMLElement)) return;
  const pointed = click.detail > 0;
  // Enter in a form's field also clicks its button, and may follow the last Enter closely.
  if (!pointed && control !== document.activeElement) return;
  const time = (pointed && touchedAt) || click.timeStamp;
  touchedAt = 0;
  if (!takesTap(control, time, pointed ? click : undefined)) {
    click.preventDefault();
    click.stopPropagation();
  } else if (control.matches("button.button")) {
    actedAt.set(control, time);
  }
}

new MutationObserver(recordChanges).observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
for (const type of ["resize", "change"]) addEventListener(type, recordChanges);
// The visitor follows these movements, so they surprise nobody.
for (const type of ["scroll", "animationend", "load"]) addEventListener(type, () => (places = measure()), { capture: true });
addEventListener("pageshow", ({ persisted }) => persisted && (shownAt = performance.now()));
addEventListener("pointerdown", ({ timeStamp }) => (touchedAt = timeStamp), { capture: true });
addEventListener("click", guard, { capture: true });
