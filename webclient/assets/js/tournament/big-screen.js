import "./main.js";
import { find } from "../common/dom.js";
import { keepScreenOn } from "../common/wake-lock.js";

/** The sizes of text that the panel may have, in rem, the largest first. */
const SIZES = [2.8, 2.4, 2.1, 1.8, 1.6, 1.4, 1.25, 1.1, 1, 0.92, 0.84, 0.76, 0.68, 0.6, 0.52, 0.44];

const page = find(document, "ttt-live", HTMLElement);

/** Gives the panel the largest text at which all of it shows. The size is set on the root, which a refresh leaves alone. */
function fitPanel() {
  const panel = find(page, "#panel", HTMLElement);
  for (const size of SIZES) {
    document.documentElement.style.setProperty("--panel-text", `${size}rem`);
    if (panel.scrollHeight <= panel.clientHeight && panel.scrollWidth <= panel.clientWidth) return;
  }
}

page.addEventListener("refreshed", fitPanel);
for (const type of ["load", "resize"]) addEventListener(type, fitPanel);
fitPanel();
keepScreenOn(true);
