import "../tv/main.js";
import { find, onClick, whileDisabled } from "../common/dom.js";
import { call } from "../common/site.js";
import { showRefusal } from "../common/toasts.js";
import { LiveElement } from "../live/element.js";

const page = find(document, "ttt-live", LiveElement);

onClick(page, "[data-order]", (button) => whileDisabled(button, async () => {
  const { order, entrant } = button.dataset;
  await call("POST", String(order), entrant ? { entrant } : undefined).catch(showRefusal);
  await page.refresh();
}));
