import { setText } from "../common/dom.js";
import { call, siteURL } from "../common/site.js";
import { showNotice, showRefusal } from "../common/toasts.js";
import { goToGame, Pairings, showPairing, wasTakenTo } from "./pairings.js";

/** @import { GameView } from "../game/view.js" */

const TICK_MS = 200;
const RESULT_MS = 3000;

/**
 * What a game's page does for a tournament's entrant. If it is their present game, it counts
 * down the first moves, and leaves after the result. Any other game's page only tells them of a pairing.
 */
export class GamePage {
  pairings = new Pairings(() => this.#draw());
  #view;
  #nextStep;
  #pause;
  #leavesAt = Infinity;
  #left = false;
  /** @type {Promise<unknown>} The requests to pause and to come back, which are sent in order. */
  #pausing = Promise.resolve();

  /**
   * @param {HTMLElement} page
   * @param {() => GameView | undefined} view
   */
  constructor(page, view) {
    this.#view = view;
    const game = view()?.state.game ?? "";
    // The history remembers it, since a locked phone may load the page again when the game is over.
    const present = wasTakenTo(game) || history.state?.present || page.querySelector("#next-step[data-present]") !== null;
    if (present) history.replaceState({ present }, "");
    this.#nextStep = present ? page.querySelector("#next-step") : null;
    this.#pause = page.querySelector("#pause");
    if (this.#nextStep) setInterval(() => this.#draw(), TICK_MS);
    this.#pause?.addEventListener("change", ({ target }) => target instanceof HTMLInputElement && this.#setPaused(target));
  }

  /** @param {HTMLInputElement} box */
  #setPaused(box) {
    const paused = box.checked;
    const path = `v1/tournaments/${this.#view()?.state.tournament}/${paused ? "withdraw" : "join"}`;
    this.#pausing = this.#pausing.then(() => call("POST", path)).then(
      () => showNotice(paused ? "You get no new game until you come back." : "You will be paired again."),
      (error) => {
        box.checked = !paused;
        showRefusal(error);
      },
    );
  }

  #draw() {
    const view = this.#view();
    if (!view || this.#left) return;
    const { game, tournament, status } = view.state;
    const others = this.pairings.games.filter((state) => state.game !== game);
    const next = this.#nextStep ? others.find((state) => state.tournament === tournament) : undefined;
    showPairing(others.find((state) => state !== next));
    if (!this.#nextStep) return;

    // A next game also shows that this one is over, though its last state may not have come.
    const over = next !== undefined || (status !== "PLAY" && status !== "WAITING");
    this.#pause?.toggleAttribute("hidden", over);
    if (!over) {
      setText(this.#nextStep, aboutFirstMove(view));
      return;
    }
    setText(this.#nextStep, next ? "On to your next game…" : "Back to the standings…");
    this.#leavesAt = Math.min(this.#leavesAt, performance.now() + RESULT_MS);
    this.#left = performance.now() >= this.#leavesAt;
    if (!this.#left) return;
    if (next) goToGame(next.game);
    else location.replace(siteURL(`t/${tournament}`));
  }
}

/** @param {GameView} view */
function aboutFirstMove({ state, receivedAt, heldAt, myMark }) {
  if (!state.firstMoveMs) return "";
  const seconds = Math.max(0, Math.ceil((state.firstMoveMs - ((heldAt ?? performance.now()) - receivedAt)) / 1000));
  return state.turn === myMark ? `Move within ${seconds} s, or you lose.` : `They have ${seconds} s to move.`;
}
