import { siteURL } from "../common/site.js";

/** @import { Standing } from "../game/analysis.js" */

const SVG = "http://www.w3.org/2000/svg";
/** An estimated lead below this counts as level. */
const LEVEL = 0.15;
/** The height of the bar for a level position. */
const THINNEST = 0.08;
/** @type {Record<string, number | undefined>} The page handles left, right, Home and End. */
const STEPS = { ArrowUp: 1, ArrowDown: -1 };

/** <ttt-strip> has a bar for each position: up if X stood better, and down if O did. It is a slider over the moves. */
export class Strip extends HTMLElement {
  #chart = shape("svg", { preserveAspectRatio: "none", "aria-hidden": "true" });
  #cursor = shape("rect", { class: "cursor", y: -1, width: 1, height: 2 });
  #caption = document.createElement("small");
  /** @type {Standing[]} */
  #positions = [];
  #shown = 0;

  /** @param {(moves: number) => void} goTo */
  constructor(goTo) {
    super();
    Object.assign(this, { role: "slider", tabIndex: 0, ariaLabel: "Who stood better after each move", ariaValueMin: "0" });
    const sides = Object.assign(document.createElement("span"), { className: "sides" });
    sides.append(...["X", "O"].map((mark) => Object.assign(document.createElement("b"), { className: mark, textContent: mark })));
    this.append(sides, this.#chart, this.#caption);
    this.#chart.addEventListener("pointerdown", ({ pointerId }) => this.#chart.setPointerCapture(pointerId));
    this.#chart.addEventListener("click", ({ clientX }) => goTo(this.#movesAt(clientX)));
    this.#chart.addEventListener("pointermove", ({ clientX, buttons }) => buttons && goTo(this.#movesAt(clientX)));
    this.addEventListener("keydown", (event) => {
      const step = STEPS[event.key];
      if (!step) return;
      event.preventDefault();
      goTo(this.#shown + step);
    });
  }

  /**
   * @param {Standing[]} positions
   * @param {number} shown How many moves are on the board.
   */
  show(positions, shown) {
    if (positions !== this.#positions) {
      this.#chart.setAttribute("viewBox", `0 -1 ${positions.length} 2`);
      this.#chart.replaceChildren(this.#cursor, ...positions.map(bar));
    }
    this.#positions = positions;
    this.#shown = shown;
    this.#cursor.setAttribute("x", String(shown));
    this.ariaValueMax = String(positions.length - 1);
    this.ariaValueNow = String(shown);
    this.ariaValueText = this.#caption.textContent = `${shown ? `After move ${shown}` : "At the start"}: ${describe(positions[shown])}`;
  }

  /** @param {number} x */
  #movesAt(x) {
    const { left, width } = this.#chart.getBoundingClientRect();
    return Math.floor(((x - left) / width) * this.#positions.length);
  }
}

/** @param {Standing} standing */
function describe({ lead, proved }) {
  const leader = lead > 0 ? "X" : "O";
  if (proved) return lead ? `a win for ${leader} (proved)` : "a tie with best play (proved)";
  return Math.abs(lead) < LEVEL ? "about level (estimated)" : `${leader} stands better (estimated)`;
}

/**
 * @param {Standing} standing
 * @param {number} moves
 */
function bar({ lead, proved }, moves) {
  const level = Math.abs(lead) < THINNEST;
  const leader = lead > 0 ? "X" : "O";
  return shape("rect", {
    class: `${level ? "level" : leader} ${proved ? "proved" : "estimated"}`,
    x: moves + 0.12,
    width: 0.76,
    y: level ? -THINNEST / 2 : Math.min(0, -lead),
    height: Math.max(THINNEST, Math.abs(lead)),
  });
}

/**
 * @template {keyof SVGElementTagNameMap} Name
 * @param {Name} name
 * @param {Record<string, string | number>} attributes
 */
function shape(name, attributes) {
  const element = document.createElementNS(SVG, name);
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, String(value));
  return element;
}

/** Resolves once the strip's styles have loaded. */
export function loadStyles() {
  return new Promise((onload, onerror) => {
    const href = siteURL("assets/css/strip.css").href;
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }));
  });
}

customElements.define("ttt-strip", Strip);
