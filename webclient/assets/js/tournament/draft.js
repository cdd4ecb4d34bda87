// What the form keeps with its entry in the browser's history, and so has again after Back or a reload.

/**
 * @param {string} name
 * @returns {any}
 */
export function kept(name) {
  return history.state?.[name];
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function keep(name, value) {
  try {
    history.replaceState({ ...history.state, [name]: value }, "");
  } catch {
    // Browsers limit its size and how often it changes. The form works without it.
  }
}
