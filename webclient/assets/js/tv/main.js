import "../common/name-element.js";
import { BoardElement } from "../board/element.js";
import { CLOCK_TICK_MS, drawClock } from "../common/clock.js";
import { find, onClick, setText, whileDisabled } from "../common/dom.js";
import { MARKS } from "../common/protocol.js";
import { gameURL } from "../common/site.js";
import { showConnectionStatus, showRefusal } from "../common/toasts.js";
import { variantName } from "../common/variant.js";
import { keepScreenOn } from "../common/wake-lock.js";
import { matchOf, Wall } from "./wall.js";

/** @import { State } from "../common/protocol.js" */

/** @type {Record<string, string | undefined>} */
const HOW_IT_WAS_WON = { time: " on time", resign: " by resignation", forfeit: " by forfeit" };

/** <ttt-tv> draws a wall's games as tiles. */
class TVElement extends HTMLElement {
  #list = find(this, ".wall", HTMLElement);
  #tiles = new Map([...this.#list.querySelectorAll("li")].map((tile) => [String(tile.dataset.game), tile]));
  /** @type {WeakSet<State>} */
  #drawn = new WeakSet();
  #timer = 0;
  #wall = new Wall([...this.#tiles.keys()], this.dataset, () => this.#draw(), (status) => {
    this.dataset.link = status;
    showConnectionStatus(status);
  });

  connectedCallback() {
    onClick(this, "#stage-match", (button) => whileDisabled(button, () => this.#wall.startBotMatch(String(button.dataset.name))).catch(showRefusal));
    this.#timer = setInterval(() => this.#drawClocks(), CLOCK_TICK_MS);
    addEventListener("resize", () => this.style.removeProperty("min-height"));
    if (this.matches(".big")) keepScreenOn(true);
    this.#wall.start();
  }

  disconnectedCallback() {
    clearInterval(this.#timer);
    this.#wall.stop();
  }

  #draw() {
    for (const [game, tile] of this.#tiles) {
      if (this.#wall.games.has(game)) continue;
      // What is below the wall must not jump up between one game and the next.
      if (this.dataset.tournament && !this.closest(".projected")) this.style.minHeight = `${this.offsetHeight}px`;
      tile.remove();
      this.#tiles.delete(game);
    }
    for (const [game, showing] of this.#wall.games) {
      if (!showing || this.#drawn.has(showing.state)) continue;
      this.#drawn.add(showing.state);
      const tile = this.#tiles.get(game) ?? this.#addTile(game);
      drawTile(tile, showing.state);
      if (this.dataset.tournament && !tile.dataset.match) this.#putInOrder(tile, matchOf(showing.state));
    }
    find(this, "#nothing-live", HTMLElement).hidden = this.#tiles.size > 0;
    this.#drawClocks();
  }

  /** @param {string} game */
  #addTile(game) {
    const tile = find(document.importNode(find(this, "template", HTMLTemplateElement).content, true), "li", HTMLLIElement);
    tile.dataset.game = game;
    find(tile, "a", HTMLAnchorElement).href = gameURL(game).href;
    this.#list.append(tile);
    this.#tiles.set(game, tile);
    return tile;
  }

  /**
   * Keeps the tiles in the order of their matches, so that a match's next game comes where its last was.
   * @param {HTMLElement} tile
   * @param {string} match
   */
  #putInOrder(tile, match) {
    tile.dataset.match = match;
    const next = [...this.#list.querySelectorAll("li")].find(({ dataset }) => dataset.match && dataset.match > match);
    this.#list.insertBefore(tile, next ?? null);
  }

  #drawClocks() {
    for (const [game, tile] of this.#tiles) {
      const showing = this.#wall.games.get(game);
      if (!showing) continue;
      for (const mark of MARKS) drawClock(find(tile, `.${mark} .clock`, HTMLElement), showing.state, mark, showing.receivedAt);
    }
  }
}

/**
 * @param {HTMLElement} tile
 * @param {State} state
 */
function drawTile(tile, state) {
  find(tile, "ttt-board", BoardElement).show(state);
  for (const mark of MARKS) {
    const side = find(tile, `.side.${mark}`, HTMLElement);
    side.classList.toggle("leading", (state.turn ?? state.winner) === mark);
    drawName(find(side, ".name", HTMLElement), state.players[mark]?.name ?? "");
  }
  tile.classList.toggle("over", !state.turn);
  setText(find(tile, ".outcome", HTMLElement), outcome(tile, state));
}

/**
 * Keeps the number that a tournament gave the name, as in "Sam (2)", which a socket's states lack.
 * @param {HTMLElement} element
 * @param {string} name
 */
function drawName(element, name) {
  if (element.textContent.replace(/ \(\d+\)$/, "") !== name) setText(element, name);
  element.classList.toggle("long", [...element.textContent].length > 16);
}

/**
 * @param {HTMLElement} tile
 * @param {State} state
 */
function outcome(tile, state) {
  const { status, winner, tournament, reason } = state;
  // The name is isolated, since it may be written from right to left.
  if (winner && tournament) return `\u2068${find(tile, `.side.${winner} .name`, HTMLElement).textContent}\u2069 wins${HOW_IT_WAS_WON[reason ?? ""] ?? ""}`;
  if (winner) return `${winner} wins`;
  if (status === "PLAY") return variantName(state);
  return status === "TIE" ? "A tie" : "Called off";
}

customElements.define("ttt-tv", TVElement);
