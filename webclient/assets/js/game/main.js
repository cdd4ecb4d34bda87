import "../common/name-element.js";
import { BoardElement } from "../board/element.js";
import { find, onClick } from "../common/dom.js";
import { Refusal } from "../common/protocol.js";
import { gameURL, pageData } from "../common/site.js";
import { showLinkStatus, showNotice, showRefusal } from "../common/toasts.js";
import { Announcer } from "./announcer.js";
import { copy } from "./clipboard.js";
import { drawGame } from "./drawing.js";
import { Session } from "./session.js";

/** @import { State } from "../common/protocol.js" */
/** @import { GameView } from "./view.js" */

/** <ttt-game> turns the visitor's input into a session's commands, and its changes into drawing. */
class GameElement extends HTMLElement {
  /** @type {State} */
  #served = pageData("state");
  #game = this.#served.game;
  #announcer = new Announcer(find(this, "#announcer", HTMLElement));
  #session = new Session(this.#served, {
    changed: (view) => this.#draw(view),
    linkChanged: (status) => {
      this.dataset.link = status;
      showLinkStatus(status);
    },
    refused: explain,
  });

  /** @type {Record<string, () => unknown>} What each data-action button does. */
  #actions = {
    join: () => this.#session.join(),
    justWatch: () => this.#session.justWatch(true),
    playInstead: () => this.#session.justWatch(false),
    share: () => this.#share(),
    cancel: () => this.#cancel(),
    askToResign: () => find(this, "#resign-dialog", HTMLDialogElement).showModal(),
    resign: () => this.#session.resign(),
    offerRematch: () => this.#session.offer("rematch"),
    acceptRematch: () => this.#session.answer("accept", "rematch"),
    declineRematch: () => this.#session.answer("decline", "rematch"),
    watchAnother: async () => location.assign(gameURL(await this.#session.restageBots())),
  };

  connectedCallback() {
    find(this, "ttt-board", BoardElement).enableInput(this.#served, (cell) => this.#session.move(cell));
    onClick(this, "[data-action]", (button) => this.#act(button));
    onClick(this, "#invitation input", (field) => field instanceof HTMLInputElement && field.select());
    this.#session.start();
  }

  /** @param {HTMLElement} button Ignored until its last press has been answered. */
  async #act(button) {
    if (button.hasAttribute("aria-disabled")) return;
    button.setAttribute("aria-disabled", "true");
    try {
      await this.#actions[button.dataset.action ?? ""]();
    } catch (error) {
      explain(error);
    } finally {
      button.removeAttribute("aria-disabled");
    }
  }

  async #cancel() {
    const { overtaken } = await this.#session.cancel();
    if (overtaken) showNotice("Someone joined first, so the game was not cancelled.");
  }

  async #share() {
    const link = new URL(this.#game, this.dataset.invitation).href;
    showNotice((await copy(link)) ? "Link copied." : `Copy this link by hand: ${link}`);
  }

  /** @param {GameView} view */
  #draw(view) {
    if (view.state.game !== this.#game) {
      this.#game = view.state.game;
      history.replaceState(null, "", gameURL(this.#game));
    }
    drawGame(this, view);
    this.#announcer.update(view);
  }
}

/** @param {unknown} error */
function explain(error) {
  if (error instanceof Refusal && error.code === "game_full") {
    showNotice("Someone else took the seat first. You can stay and watch, or start a game of your own.");
  } else {
    showRefusal(error);
  }
}

customElements.define("ttt-game", GameElement);
