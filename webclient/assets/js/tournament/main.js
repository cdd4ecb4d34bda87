// What a tournament's page and its big screen share.

import "../tv/main.js";
import "./countdown.js";
import { find, onClick, setText, whileDisabled } from "../common/dom.js";
import { call } from "../common/site.js";
import { showRefusal } from "../common/toasts.js";
import { LiveElement } from "../live/element.js";

const dialog = find(document, "#question", HTMLDialogElement);

/** Refreshes the page's parts at once. */
export function refresh() {
  return Promise.all([...document.querySelectorAll("ttt-live, ttt-own")].map((part) => part instanceof LiveElement && part.refresh()));
}

/**
 * @param {DOMStringMap} wording
 * @returns {Promise<boolean>} Whether the visitor said yes.
 */
function ask({ question = "", detail = "", yes = "" }) {
  setText(find(dialog, "h2", HTMLElement), question);
  setText(find(dialog, "p", HTMLElement), detail);
  setText(find(dialog, "[value=yes]", HTMLElement), yes);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }));
}

onClick(document.body, "[data-order]", async (button) => {
  const { order, entrant, question } = button.dataset; // a refresh may change the button while the visitor is asked
  if (question && !(await ask(button.dataset))) return;
  await whileDisabled(button, async () => {
    await call("POST", String(order), entrant ? { entrant } : undefined).catch(showRefusal);
    await refresh();
  });
});
