import { Connection } from "../common/connection.js";
import { afterTurn, createCommand } from "../common/protocol.js";
import { call } from "../common/site.js";
import { visitor } from "../common/visitor.js";

/** @import { ConnectionStatus } from "../common/connection.js" */
/** @import { GameEvent, State } from "../common/protocol.js" */

/** @typedef {{state: State, receivedAt: number}} Showing */

const POLL_EVERY_MS = 2000;
const RESULT_MS = 4000;
const TOURNAMENT_RESULT_MS = 1500; // Its next game has begun already.
const POLL_LIMIT = 50;

// How long a game keeps its place with no change: if a player is there, and if none is.
const STALLED_MS = 120_000;
const DESERTED_MS = 10_000;

/** Follows a limited number of live games on one connection, and replaces each a while after it ends or stalls. It draws nothing. */
export class Wall {
  /** @type {Map<string, Showing | undefined>} In order of arrival; undefined until the state has come. */
  games;
  #size;
  #filter;
  #resultMs;
  #timer = 0;
  #changed;
  #connection;
  #polling = false;
  /** @type {Set<string>} */
  #deserted = new Set();
  /** @type {Map<string, number>} The seq at which each stalled. It comes back when it moves on. */
  #skipped = new Map();

  /**
   * @param {string[]} games Those that the page was served with.
   * @param {{size?: string, tournament?: string}} options With no tournament, it shows any public game.
   * @param {() => void} changed
   * @param {(status: ConnectionStatus) => void} statusChanged
   */
  constructor(games, { size, tournament }, changed, statusChanged) {
    this.games = new Map(games.map((game) => [game, undefined]));
    this.#size = Number(size);
    this.#filter = tournament ? `&tournament=${tournament}&live=true` : "";
    this.#resultMs = tournament ? TOURNAMENT_RESULT_MS : RESULT_MS;
    this.#changed = changed;
    this.#connection = new Connection({
      resume: async ({ player }) => {
        visitor.adopt(player);
        await Promise.all([...this.games.keys()].map((game) => this.#watch(game)));
      },
      receive: (event) => this.#receive(event),
      statusChanged,
      onlyWatches: true,
    });
  }

  start() {
    this.#connection.open();
    this.#timer = setInterval(() => {
      this.#skipStalled();
      this.#poll();
    }, POLL_EVERY_MS);
  }

  stop() {
    clearInterval(this.#timer);
    this.#size = 0;
    this.games.clear();
    this.#connection.close();
  }

  /** Rejects with a Refusal. */
  async startBotMatch() {
    visitor.name ||= "Spectator";
    await visitor.signIn(this.#connection);
    const match = { X: "bot:medium", O: "bot:hard", public: true };
    await this.#connection.request(createCommand({ width: 10, height: 10, lineLength: 5 }, match));
    await this.#poll();
  }

  #skipStalled() {
    for (const [game, showing] of this.games) {
      if (!showing || performance.now() - showing.receivedAt < (this.#deserted.has(game) ? DESERTED_MS : STALLED_MS)) continue;
      this.#skipped.set(game, showing.state.seq);
      this.#drop(game);
    }
  }

  async #poll() {
    if (this.#polling || document.hidden || this.games.size >= this.#size) return;
    this.#polling = true;
    /** @type {{games: State[]}} */
    const { games } = await call("GET", `v1/games?limit=${POLL_LIMIT}${this.#filter}`).catch(() => ({ games: [] }));
    this.#polling = false;
    for (const state of games.filter(({ status }) => status === "PLAY")) {
      if (this.games.has(state.game) || this.games.size >= this.#size || this.#skipped.get(state.game) === state.seq) continue;
      this.games.set(state.game, { state, receivedAt: performance.now() });
      this.#watch(state.game);
    }
    this.#changed();
  }

  /** @param {string} game */
  #watch(game) {
    return this.#connection.subscribe({ type: "watch", game }).catch(() => this.#drop(game));
  }

  /** @param {GameEvent} event */
  #receive(event) {
    if (!this.games.has(event.game)) {
      // The server has subscribed us to a rematch, which must wait for a place like any other game.
      if (event.type === "state" && event.rematchOf) this.#leave(event.game);
      return;
    }
    if (event.type === "presence") this.#deserted[event.online.X || event.online.O ? "delete" : "add"](event.game);
    const before = this.games.get(event.game)?.state;
    const state = event.type === "turn" && before?.seq === event.seq - 1 ? afterTurn(before, event) : event;
    if (state.type !== "state") return;
    this.games.set(state.game, { state, receivedAt: performance.now() });
    if (!state.turn && (!before || before.turn)) setTimeout(() => this.#drop(state.game), this.#resultMs);
    this.#changed();
  }

  /** @param {string} game */
  async #drop(game) {
    if (!this.games.delete(game)) return;
    this.#deserted.delete(game);
    this.#leave(game);
    await this.#poll(); // The old game stays on screen until the next is known.
    this.#changed();
  }

  /** @param {string} game */
  #leave(game) {
    this.#connection.subscribe({ type: "leave", game }).catch(() => undefined);
  }
}
