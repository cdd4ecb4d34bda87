import "../common/name-element.js";
import { BoardElement } from "../board/element.js";
import { CLOCK_TICK_MS } from "../common/clock.js";
import { showDeviceCode } from "../common/device-code.js";
import { find, onClick, whileDisabled } from "../common/dom.js";
import { Preference } from "../common/preference.js";
import { LADDER, Refusal } from "../common/protocol.js";
import { gameURL, pageData } from "../common/site.js";
import { showConnectionStatus, showNotice, showRefusal } from "../common/toasts.js";
import { keepScreenOn } from "../common/wake-lock.js";
import { drawStrip } from "./analysis.js";
import { Announcer } from "./announcer.js";
import { Chat } from "./chat.js";
import { copy } from "./clipboard.js";
import { drawClocks, drawGame } from "./drawing.js";
import { Session } from "./session.js";
import { playMoveSound, sound } from "./sound.js";

/** @import { State } from "../common/protocol.js" */
/** @import { GameView } from "./view.js" */

/** @type {Record<string, string | undefined>} The action of each key, outside any field. */
const REPLAY_KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "toStart", End: "toEnd" };

const twoTaps = new Preference("two-taps", true);

/** <ttt-game> turns the visitor's input into a session's commands, and its changes into drawing. */
class GameElement extends HTMLElement {
  /** @type {State} */
  #served = pageData("state");
  #game = this.#served.game;
  #moves = this.#served.moves.length;
  /** @type {GameView | undefined} */
  #view;
  /** Whether the focus was last put somewhere by a mouse or a finger. */
  #pointing = false;
  #chat = new Chat(this, this.#game, (text) => this.#session.say(text));
  #announcer = new Announcer(find(this, "#announcer", HTMLElement));
  #session = new Session(this.#served, {
    changed: (view) => this.#draw(view),
    chatReceived: (line, about) => this.#chat.receive(line, about),
    statusChanged: (status) => {
      this.dataset.link = status;
      showConnectionStatus(status);
    },
    refused: showGameRefusal,
    hasOtherGames: (games) => games.length > 0 && this.#loadEntrant().then((page) => page?.pairings.resume(games)),
    otherGameChanged: (event) => {
      if (event.type === "state" && event.tournament && event.tournament !== LADDER) this.#loadEntrant();
      this.#entrant?.then((page) => page?.pairings.receive(event));
    },
  });
  /** @type {Promise<import("../entrant/game-page.js").GamePage | undefined> | undefined} */
  #entrant;

  /** @type {Record<string, () => unknown>} What each data-action button does. */
  #actions = {
    join: () => this.#session.join(),
    justWatch: () => this.#session.justWatch(true),
    playInstead: () => this.#session.justWatch(false),
    share: () => this.#share(),
    cancel: () => this.#cancel(),
    askToResign: () => this.#open("#resign-dialog"),
    resign: () => this.#session.resign(),
    offerRematch: () => this.#toggleOffer("rematch"),
    // On a shared device nobody else has to agree.
    offerDraw: () => (this.#view?.myMark ? this.#toggleOffer("draw") : this.#open("#draw-dialog")),
    agreeDraw: () => this.#session.offer("draw"),
    askTakeback: () => this.#toggleOffer("takeback"),
    accept: () => this.#session.answer("accept"),
    acceptRematch: () => this.#session.answer("accept"),
    decline: () => this.#session.answer("decline"),
    claim: () => this.#session.claim(),
    swap: () => this.#session.swap(),
    aimLeft: () => this.#session.shiftChoice(-1, 0),
    aimUp: () => this.#session.shiftChoice(0, -1),
    aimDown: () => this.#session.shiftChoice(0, 1),
    aimRight: () => this.#session.shiftChoice(1, 0),
    playChosen: () => this.#view?.chosen && this.#session.move(this.#view.chosen.cell),
    analyse: () => this.#analyse(),
    chat: () => this.#chat.toggle(),
    more: () => this.#open("#more"),
    showCode: () => showDeviceCode(this.#game).then(() => this.#open("#code-dialog")),
    toStart: () => this.#session.replay.goTo(0),
    back: () => this.#session.replay.step(-1),
    autoplay: () => this.#session.replay.toggleAutoplay(),
    forward: () => this.#session.replay.step(1),
    toEnd: () => this.#session.replay.goTo(Infinity),
    watchAnother: async () => location.assign(gameURL(await this.#session.replayBotMatch())),
  };

  connectedCallback() {
    find(this, "ttt-board", BoardElement).enableInput(this.#served, (cell, rough) =>
      rough && twoTaps.on ? this.#session.choose(cell) : this.#session.move(cell));
    onClick(this, "[data-action]", (button) => whileDisabled(button, this.#actions[button.dataset.action ?? ""]).catch(showRefusal));
    onClick(this, "#invitation input", (field) => field instanceof HTMLInputElement && field.select());
    addEventListener("keydown", (event) => this.#replayByKey(event));
    addEventListener("pointerdown", () => (this.#pointing = true));
    addEventListener("popstate", () => location.pathname !== gameURL(this.#game).pathname && location.reload());
    twoTaps.bind(find(this, "#two-taps", HTMLInputElement));
    sound.bind(find(this, "#sound", HTMLInputElement));
    setInterval(() => this.#view?.state.clock && drawClocks(this, this.#view), CLOCK_TICK_MS);
    if (this.querySelector("#next-step")) this.#loadEntrant();
    this.#session.start();
  }

  /** Loads what only a tournament's entrant needs. If the network fails it, the next connection tries again. */
  #loadEntrant() {
    return (this.#entrant ??= import("../entrant/game-page.js").then(
      ({ GamePage }) => new GamePage(this, () => this.#view),
      () => (this.#entrant = undefined),
    ));
  }

  /** @param {string} dialog Its selector. */
  #open(dialog) {
    find(this, dialog, HTMLDialogElement).showModal();
  }

  /** @param {KeyboardEvent} event */
  #replayByKey(event) {
    if (event.key === "Tab") this.#pointing = false;
    const action = REPLAY_KEYS[event.key];
    const elsewhere = event.target instanceof Element && event.target.closest("input, dialog, #chat");
    // The board's cells take these keys for whoever is finding their way by keyboard.
    const exploring = event.defaultPrevented && !this.#pointing;
    if (!action || elsewhere || exploring || event.altKey || event.ctrlKey || event.metaKey || !this.#view?.mayReplay) return;
    event.preventDefault();
    this.#actions[action]();
  }

  /**
   * Makes an offer, or withdraws it if it is open.
   * @param {string} what
   */
  #toggleOffer(what) {
    return this.#view?.hasOffered(what) ? this.#session.withdraw(what) : this.#session.offer(what);
  }

  async #analyse() {
    showNotice("Analysing…");
    await this.#session.analyse();
    showNotice("");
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
      history.pushState(null, "", gameURL(this.#game));
      this.#chat.continueIn(this.#game);
    }
    if (view.state.moves.length > this.#moves) playMoveSound();
    this.#moves = view.state.moves.length;
    this.#view = view;
    keepScreenOn(view.playing);
    drawGame(this, view);
    drawStrip(this, view, (moves) => this.#session.replay.goTo(moves));
    this.#announcer.update(view);
  }
}

/** @param {unknown} error */
function showGameRefusal(error) {
  if (error instanceof Refusal && error.code === "game_full") {
    showNotice("Someone else took the seat first. You can stay and watch, or start a game of your own.");
  } else {
    showRefusal(error);
  }
}

customElements.define("ttt-game", GameElement);
