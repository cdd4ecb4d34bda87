import { afterTurn, LADDER, MARKS } from "../common/protocol.js";
import { call, gameURL } from "../common/site.js";
import { withStorage } from "../common/storage.js";
import { visitor } from "../common/visitor.js";

/** @import { GameEvent, State } from "../common/protocol.js" */

const RELOAD_MS = 3000;
/** A tournament's game is among the visitor's newest. */
const NEWEST = 10;

/** Keeps the unfinished games in which tournaments have seated the visitor. It draws nothing. */
export class Pairings {
  /** @type {Map<string, State>} */
  #games = new Map();
  #changed;
  #timer = 0;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  get games() {
    return [...this.#games.values()];
  }

  /** @param {string[]} games The visitor's unfinished ones, as a new socket lists them. */
  resume(games) {
    if (games.length > 0 || this.#games.size > 0) this.reload();
  }

  /** @param {GameEvent} event Of any game. */
  receive(event) {
    const before = this.#games.get(event.game);
    const state = event.type === "turn" && before ? afterTurn(before, event) : event;
    if (state.type !== "state") return;
    if (isPairing(state)) this.#games.set(state.game, state);
    else this.#games.delete(state.game);
    this.#changed();
  }

  /** Asks the server, and goes on asking while there is a game, since the socket may not follow it. */
  async reload() {
    clearTimeout(this.#timer);
    const known = [...this.#games.keys()];
    /** @type {{games?: State[]}} */
    const { games } = await call("GET", `v1/games?player=${visitor.player?.id}&live=true&limit=${NEWEST}`).catch(() => ({}));
    if (games) {
      for (const game of known) this.#games.delete(game);
      for (const state of games.filter(isPairing)) this.#games.set(state.game, state);
      this.#changed();
    }
    clearTimeout(this.#timer);
    if (!games || this.#games.size > 0) this.#timer = setTimeout(() => this.reload(), RELOAD_MS);
  }
}

/** @param {State} state */
function isPairing({ tournament, status, players }) {
  return Boolean(tournament) && tournament !== LADDER && (status === "PLAY" || status === "WAITING") && MARKS.some((mark) => players[mark] && players[mark].id === visitor.player?.id);
}

/**
 * Takes the visitor to their game. That replaces this page in the history, or Back would only lead to the game again.
 * @param {string} game
 */
export function goToGame(game) {
  withStorage((storage) => storage.setItem("taken-to", game));
  location.replace(gameURL(game));
}

/**
 * Reports, once, whether the visitor was taken to a game. It may have ended on the way.
 * @param {string} game
 */
export function wasTakenTo(game) {
  const taken = withStorage((storage) => storage.getItem("taken-to")) === game;
  if (taken) withStorage((storage) => storage.removeItem("taken-to"));
  return taken;
}

/**
 * Tells the visitor of a game that this page does not take them to.
 * @param {State | undefined} state Undefined takes the notice away.
 * @param {{newTab?: boolean}} [options]
 */
export function showPairing(state, { newTab = false } = {}) {
  const href = state && gameURL(state.game).href;
  const shown = document.querySelector(".paired");
  if (shown?.querySelector("a")?.href === href) return;
  shown?.remove();
  if (!href) return;
  const notice = Object.assign(document.createElement("p"), { className: "paired", role: "alert" });
  notice.append(Object.assign(document.createElement("a"), { href, target: newTab ? "_blank" : "", textContent: "Your tournament game has begun. Go to it" }));
  document.body.prepend(notice);
}
