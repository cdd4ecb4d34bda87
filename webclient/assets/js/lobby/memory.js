// Keeps the lobby's choices for the next visit.

import { withStorage } from "../common/storage.js";

/** The fields that are kept, by name. "public" is not: each game is private unless it is asked for. */
const FIELDS = ["clock", "bot", "side", "nameX", "nameO", "botX", "botO"];

/** @param {string} name */
export function recall(name) {
  return withStorage((storage) => storage.getItem(`tictactoe.${name}`)) ?? undefined;
}

/**
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  withStorage((storage) => storage.setItem(`tictactoe.${name}`, value));
}

/**
 * Restores the fields within root, and saves each change. A choice that is no longer offered is ignored.
 * @param {HTMLElement} root
 */
export function rememberFields(root) {
  for (const name of FIELDS) {
    const saved = recall(name);
    if (saved === undefined) continue;
    for (const field of root.querySelectorAll(`input[name=${name}], [name=${name}] option`)) restore(field, saved);
  }
  for (const type of ["input", "change"]) {
    root.addEventListener(type, ({ target }) => {
      const isField = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
      if (isField && FIELDS.includes(target.name)) remember(target.name, target.value);
    });
  }
}

/**
 * @param {Element} field
 * @param {string} saved
 */
function restore(field, saved) {
  if (field instanceof HTMLOptionElement && field.value === saved) field.selected = true;
  if (!(field instanceof HTMLInputElement)) return;
  if (field.type === "text") field.value ||= saved;
  else if (field.value === saved) field.checked = true;
}
