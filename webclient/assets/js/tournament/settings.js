import { find } from "../common/dom.js";
import { readBoard } from "./board-fields.js";

/**
 * Reads the form into a request for a tournament. An empty field is left out, so the server gives its default.
 * @param {HTMLFormElement} form
 */
export function readSettings(form) {
  const numbers = [...form.querySelectorAll("input")].filter(({ type, name, value, disabled }) =>
    type === "number" && name && value && !disabled);
  const anchor = find(form, "#anchor", HTMLSelectElement).value;
  const leads = [numberIn(form, "#elo0"), numberIn(form, "#elo1")].filter((lead) => lead !== undefined);
  const rows = [...form.querySelectorAll("#own-settings fieldset")];
  const nameIn = (/** @type {Element} */ row) => find(row, ".alias", HTMLInputElement).value.trim() || botOf(row);
  const options = rows.map((row) => ({
    name: nameIn(row),
    own: { bot: nameIn(row) === botOf(row) ? undefined : botOf(row), clock: clockIn(row), nodes: numberIn(row, ".nodes") },
  }));
  const anchorRow = rows.find((row) => row.getAttribute("data-key") === anchor);
  return {
    entrants: rows.map(nameIn),
    format: find(form, "[name=format]", HTMLSelectElement).value,
    ...Object.fromEntries(numbers.map(({ name, valueAsNumber }) => [name, valueAsNumber])),
    ...readBoard(form),
    clock: clockIn(find(form, "#shared-settings", HTMLElement)),
    sprt: leads.length > 0 ? leads : undefined,
    anchor: anchorRow && { name: nameIn(anchorRow), elo: numberIn(form, "#anchor-elo") ?? 0 },
    openings: find(form, "#openings", HTMLTextAreaElement).value.trimEnd() || undefined,
    options: Object.fromEntries(options.filter(({ own }) => own.bot || own.clock || own.nodes).map(({ name, own }) => [name, own])),
  };
}

/** @param {Element} row */
function botOf(row) {
  return String(row.getAttribute("data-bot"));
}

/**
 * @param {Element} within
 * @param {string} selector
 */
function numberIn(within, selector) {
  const { value, valueAsNumber } = find(within, selector, HTMLInputElement);
  return value ? valueAsNumber : undefined;
}

/** @param {Element} within */
function clockIn(within) {
  const seconds = numberIn(within, ".clock-seconds");
  const incrementMs = numberIn(within, ".clock-increment");
  if (seconds === undefined && incrementMs === undefined) return undefined;
  return { initialMs: Math.round(1000 * (seconds ?? 0)), incrementMs: incrementMs ?? 0 };
}
