import { find, setText } from "../common/dom.js";
import { withStorage } from "../common/storage.js";

/** The form's fields that name a bot. */
const FIELDS = ["bot", "botX", "botO"];

/**
 * Describes the computer's chosen level, and keeps each choice of a bot for the next visit.
 * @param {HTMLFormElement} form
 */
export function setUpLevels(form) {
  if (!form.querySelector(".levels")) return;
  FIELDS.forEach((name) => restore(form, name));
  describe(form);
  // A browser may put a form's values back by itself, without a change event.
  addEventListener("pageshow", () => describe(form));
  form.addEventListener("change", ({ target }) => {
    const isField = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
    if (isField && FIELDS.includes(target.name)) withStorage((storage) => storage.setItem(keyOf(target.name), target.value));
    describe(form);
  });
}

/** @param {HTMLFormElement} form */
function describe(form) {
  const { manner = "" } = find(form, ".levels :checked", HTMLInputElement).dataset;
  setText(find(form, "#manner", HTMLElement), manner);
}

/**
 * A bot that the server no longer has is ignored.
 * @param {HTMLFormElement} form
 * @param {string} name
 */
function restore(form, name) {
  const saved = withStorage((storage) => storage.getItem(keyOf(name)));
  for (const choice of form.querySelectorAll(`input[name=${name}], [name=${name}] option`)) {
    if (choice instanceof HTMLInputElement && choice.value === saved) choice.checked = true;
    if (choice instanceof HTMLOptionElement && choice.value === saved) choice.selected = true;
  }
}

/** @param {string} name */
function keyOf(name) {
  return `tictactoe.${name}`;
}
