import { Connection } from "../common/connection.js";
import { afterTurn, createCommand } from "../common/protocol.js";
import { call } from "../common/site.js";
import { visitor } from "../common/visitor.js";

/** @import { ConnectionStatus } from "../common/connection.js" */
/** @import { GameEvent, Presence, State } from "../common/protocol.js" */

/** @typedef {{state: State, receivedAt: number}} Showing */

const POLL_EVERY_MS = 2000;
const RESULT_MS = 4000;
const TOURNAMENT_RESULT_MS = 1500; // Its next game has begun already.

// A game has stalled after so long with no change: if both players are there, and if one is away.
const STALLED_MS = 120_000;
const AWAY_MS = 10_000;

/**
 * Follows a limited number of live games on one connection. It draws nothing.
 * A game goes a while after it ends. One that has stalled goes if another waits for its place, or the server no longer lists it.
 */
export class Wall {
  /** @type {Map<string, Showing | undefined>} In order of arrival; undefined until the state has come. */
  games;
  #size;
  #listPath;
  #resultMs;
  #onePerMatch;
  #timer = 0;
  #changed;
  #connection;
  #polling = false;
  /** @type {Map<string, number>} Since when a player of each game has been away. */
  #awaySince = new Map();
  /** @type {Map<string, number>} The seq at which each gave up its place. Until it moves on, it takes only a free one. */
  #skipped = new Map();

  /**
   * @param {string[]} games Those that the page was served with.
   * @param {{size?: string, tournament?: string, resultMs?: string}} options
   *   With a tournament, it shows one game of each match. With none, it shows any public game.
   * @param {() => void} changed
   * @param {(status: ConnectionStatus) => void} statusChanged
   */
  constructor(games, { size, tournament, resultMs }, changed, statusChanged) {
    this.games = new Map(games.map((game) => [game, undefined]));
    this.#size = Number(size);
    this.#listPath = tournament ? `v1/featured?tournament=${tournament}` : "v1/featured";
    this.#resultMs = tournament ? Number(resultMs ?? TOURNAMENT_RESULT_MS) : RESULT_MS;
    this.#onePerMatch = Boolean(tournament);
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
    this.#timer = setInterval(() => this.#poll(), POLL_EVERY_MS);
  }

  stop() {
    clearInterval(this.#timer);
    this.#size = 0;
    this.games.clear();
    this.#connection.close();
  }

  /**
   * Rejects with a Refusal.
   * @param {string} name For a visitor who has none yet.
   */
  async startBotMatch(name) {
    visitor.name ||= name;
    await visitor.signIn(this.#connection);
    const match = { X: "bot:medium", O: "bot:hard", public: true };
    await this.#connection.request(createCommand({ width: 10, height: 10, lineLength: 5 }, match));
    await this.#poll();
  }

  #stalled() {
    const now = performance.now();
    return [...this.games].flatMap(([game, showing]) => {
      if (!showing?.state.turn) return [];
      const awayMs = now - Math.max(showing.receivedAt, this.#awaySince.get(game) ?? now);
      return now - showing.receivedAt >= STALLED_MS || awayMs >= AWAY_MS ? [showing.state] : [];
    });
  }

  async #poll() {
    if (this.#polling || document.hidden || (this.games.size >= this.#size && this.#stalled().length === 0)) return;
    this.#polling = true;
    /** @type {{games?: State[]}} */
    const { games } = await call("GET", this.#listPath).catch(() => ({}));
    this.#polling = false;
    if (games) this.#fill(games);
    this.#changed();
  }

  /** @param {State[]} listed The best first. */
  #fill(listed) {
    const seqs = new Map(listed.map(({ game, seq }) => [game, seq]));
    for (const [game, seq] of this.#skipped) {
      if (seqs.get(game) !== seq) this.#skipped.delete(game);
    }
    const waiting = listed.filter(({ game }) => !this.games.has(game));
    const fresh = waiting.filter(({ game }) => !this.#skipped.has(game));
    for (const { game } of this.#stalled()) {
      if (!seqs.has(game)) this.#remove(game);
    }
    for (const { game, seq } of this.#stalled()) {
      if (this.games.size + fresh.length <= this.#size) break;
      this.#skipped.set(game, seq);
      this.#remove(game);
    }
    for (const state of new Set([...fresh, ...waiting])) {
      if (this.games.size >= this.#size) break;
      if (this.#onePerMatch && [...this.games.values()].some((showing) => showing && matchOf(showing.state) === matchOf(state))) continue;
      this.games.set(state.game, { state, receivedAt: performance.now() });
      this.#watch(state.game);
    }
  }

  /** @param {Presence} presence */
  #notePresence({ game, online }) {
    if (online.X && online.O) this.#awaySince.delete(game);
    else if (!this.#awaySince.has(game)) this.#awaySince.set(game, performance.now());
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
    if (event.type === "presence") this.#notePresence(event);
    const before = this.games.get(event.game)?.state;
    const state = event.type === "turn" && before?.seq === event.seq - 1 ? afterTurn(before, event) : event;
    if (state.type !== "state") return;
    this.games.set(state.game, { state, receivedAt: performance.now() });
    if (!state.turn && (!before || before.turn)) setTimeout(() => this.#drop(state.game), this.#resultMs);
    this.#changed();
  }

  /** @param {string} game */
  async #drop(game) {
    if (!this.games.has(game)) return;
    this.#remove(game);
    await this.#poll(); // The old game stays on screen until the next is known.
    this.#changed();
  }

  /** @param {string} game */
  #remove(game) {
    this.games.delete(game);
    this.#awaySince.delete(game);
    this.#leave(game);
  }

  /** @param {string} game */
  #leave(game) {
    this.#connection.subscribe({ type: "leave", game }).catch(() => undefined);
  }
}

/**
 * Returns the same text for all the games between two entrants. One bot may play under several names.
 * @param {State} state
 */
export function matchOf({ players: { X, O } }) {
  return [X, O].map((player) => `${player?.bot ? player.name : ""} ${player?.id}`).sort().join();
}
