import { Connection } from "../common/connection.js";
import { afterTurn, createCommand, exchanged, Refusal } from "../common/protocol.js";
import { call } from "../common/site.js";
import { visitor } from "../common/visitor.js";
import { Absences } from "./absences.js";
import { closedOffer } from "./offers.js";
import { loadRatings } from "./ratings.js";
import { Replay } from "./replay.js";
import { GameView } from "./view.js";

/** @import { ConnectionStatus } from "../common/connection.js" */
/** @import { Cell, ChatLine, Command, GameEvent, State, Welcome } from "../common/protocol.js" */

/**
 * @typedef {object} Observer
 * @property {(view: GameView) => void} changed
 * @property {(line: ChatLine, about: {own: boolean, seen: boolean}) => void} chatReceived
 * @property {(status: ConnectionStatus) => void} statusChanged
 * @property {(error: unknown) => void} refused
 * @property {(games: string[]) => void} hasOtherGames The visitor's other unfinished games, on a new socket.
 * @property {(event: GameEvent) => void} otherGameChanged As when a tournament has seated the visitor.
 */

/** Refusals which mean only that the game changed first. The page already shows the change. */
const OUTDATED_CODES = ["stale", "not_playing"];

/** Follows a game, and then its rematches, and sends the visitor's commands. It draws nothing. */
export class Session {
  replay = new Replay(() => this.#changed());
  #view;
  #observer;
  #connection;
  #live = false;
  /** Whether the page has ever been connected. */
  #started = false;
  #claimTimer = 0;
  /** Whether the next state is the first on a new socket. */
  #resuming = false;
  /** @type {Set<Command>} */
  #unanswered = new Set();
  /** False for someone who opened a game that had a rematch, and for a spectator who was in its replay by then. */
  #followsRematches;
  #absences = new Absences(() => this.#changed());

  /**
   * @param {State} state
   * @param {Observer} observer
   */
  constructor(state, observer) {
    this.#view = new GameView(state, visitor.player?.id);
    this.#observer = observer;
    this.#followsRematches = !state.rematch;
    this.#connection = new Connection({
      resume: (welcome) => this.#resume(welcome),
      receive: (event) => this.#receive(event),
      statusChanged: (status) => {
        this.#live = status === "live";
        this.#started ||= this.#live;
        this.#view.heldAt = this.#live ? undefined : (this.#view.heldAt ?? performance.now());
        observer.statusChanged(status);
        this.#changed();
      },
    });
  }

  start() {
    this.#changed();
    this.#connection.open();
    this.#loadRatings();
  }

  /** Rejects with a Refusal. */
  async join() {
    if (!visitor.player) await visitor.signIn(this.#connection);
    await this.#send({ type: "join" });
  }

  /** @param {boolean} watching Whether to turn down the open seat, or be offered it again. */
  justWatch(watching) {
    this.#view.justWatching = watching;
    this.#changed();
  }

  /**
   * Shows a move, or plays it if it is shown already.
   * @param {Cell} cell
   */
  async choose(cell) {
    const view = this.#view;
    if (String(view.chosen?.cell) === String(cell)) return this.move(cell);
    view.chosen = view.playable && { mark: view.playable, cell };
    this.#changed();
  }

  /**
   * Moves the chosen mark to the next empty cell in a direction, if there is one.
   * @param {number} dx
   * @param {number} dy
   */
  shiftChoice(dx, dy) {
    const { chosen, state: { board } } = this.#view;
    if (!chosen) return;
    let [x, y] = chosen.cell;
    do [x, y] = [x + dx, y + dy];
    while (board[y]?.[x]);
    if (board[y]?.[x] === "") this.choose([x, y]);
  }

  /** @param {Cell} cell */
  async move(cell) {
    const view = this.#view;
    if (!view.playable) return;
    const pending = { mark: view.playable, cell };
    view.pending = pending;
    view.chosen = undefined;
    this.#changed();
    await this.#send({ type: "move", seq: view.state.seq, x: cell[0], y: cell[1] });
    if (view.pending === pending) view.pending = undefined;
    this.#changed();
  }

  /** Cancels the game, unless someone joins first. */
  async cancel() {
    const view = this.#view;
    const { seq } = view.state;
    await this.#send({ type: "resign", seq });
    return { overtaken: view.state.seq !== seq && view.state.status !== "ABORTED" };
  }

  resign() {
    return this.#send({ type: "resign" });
  }

  /** @param {string} what */
  offer(what) {
    return this.#send({ type: "offer", what, seq: this.#view.state.seq });
  }

  /** @param {string} what */
  withdraw(what) {
    return this.#send({ type: "withdraw", what });
  }

  /** @param {"accept" | "decline"} type */
  answer(type) {
    return this.#send({ type, what: this.#view.incomingOffer });
  }

  swap() {
    return this.#send({ type: "swap" });
  }

  claim() {
    return this.#send({ type: "claim" });
  }

  /**
   * Rejects with a Refusal. A line is never sent twice, and so not while offline.
   * @param {string} text
   */
  async say(text) {
    if (!this.#live) throw new Refusal({ code: "unavailable", message: "There is no connection. Send it again in a moment." });
    if (!visitor.player) await visitor.signIn(this.#connection);
    await this.#connection.sendOnce({ type: "chat", game: this.#view.state.game, text });
  }

  /** Shows the move that decided the game. Rejects with a Refusal. */
  async analyse() {
    const view = this.#view;
    view.analysis ??= await call("GET", `v1/games/${view.state.game}/analysis`);
    if (view === this.#view) this.replay.goTo(view.analysis?.number ?? Infinity);
  }

  /** Starts another game between the same two bots, and returns its id. Rejects with a Refusal. */
  async replayBotMatch() {
    const { state } = this.#view;
    const seats = { X: `bot:${state.players.X?.name}`, O: `bot:${state.players.O?.name}` };
    const { game } = await this.#connection.request(createCommand(state, { ...seats, public: state.public, swap: state.swap }));
    return String(game);
  }

  /** @param {Command} command */
  async #send(command) {
    this.#unanswered.add(command);
    try {
      await this.#connection.request({ ...command, game: this.#view.state.game });
    } catch (error) {
      if (!(error instanceof Refusal && OUTDATED_CODES.includes(error.code))) this.#observer.refused(error);
    } finally {
      this.#unanswered.delete(command);
    }
  }

  /** @param {Welcome} welcome */
  async #resume({ player, games = [] }) {
    visitor.adopt(player);
    this.#observer.hasOtherGames(games.filter((game) => game !== this.#view.state.game));
    this.#view.playerID = player?.id;
    this.#view.claimableAt = undefined; // an outage puts it off
    this.#resuming = true;
    await this.#watch(this.#view.state.game);
  }

  /** @param {string} game */
  async #watch(game) {
    try {
      await this.#connection.subscribe({ type: "watch", game });
    } catch (error) {
      if (error instanceof Refusal && error.code === "not_found") this.#view.gone = true;
      else this.#observer.refused(error);
      this.#changed();
    }
  }

  /** @param {GameEvent} event */
  #receive(event) {
    if (event.type === "state" && event.rematchOf === this.#view.state.game) {
      if (this.#followsRematches) this.#switchToRematch(event);
      else this.#stayBehind(event);
    }
    const view = this.#view;
    if (event.game !== view.state.game) {
      this.#observer.otherGameChanged(event);
      return;
    }
    if (event.type === "state") this.#applyState(event);
    if (event.type === "turn" && event.seq === view.state.seq + 1) this.#applyState(afterTurn(view.state, event));
    if (event.type === "chat") this.#receiveChat(event, false);
    if (event.type === "history") event.lines.forEach((line) => this.#receiveChat(line, !this.#started && !line.undelivered));
    if (event.type === "presence") {
      this.#absences.online = event.online;
      view.spectators = event.spectators;
      view.claimableAt = event.claimMs === undefined ? undefined : performance.now() + event.claimMs;
    }
    this.#absences.update(view.state);
    if (view.pending && view.state.board[view.pending.cell[1]][view.pending.cell[0]]) view.pending = undefined;
    this.#changed();
  }

  /**
   * @param {ChatLine} line
   * @param {boolean} seen
   */
  #receiveChat(line, seen) {
    this.#observer.chatReceived(line, { own: line.from.id === this.#view.playerID, seen });
  }

  /**
   * Every state is applied, whatever its seq: a rename repeats the number, and
   * a server that was restored from a backup may even go back.
   * @param {State} state
   */
  #applyState(state) {
    const view = this.#view;
    if (state.seq !== view.state.seq) view.closedOffer = closedOffer(view, state, [...this.#unanswered], this.#resuming);
    this.#resuming = false;
    const { status, moves, swapped } = view.state;
    const swaps = state.swapped !== swapped;
    if (swaps || state.status !== status || state.moves.length !== moves.length) view.chosen = undefined;
    if (swaps) {
      view.ratings &&= exchanged(view.ratings);
      this.#absences.online = exchanged(this.#absences.online);
    }
    view.state = state;
    if (state.status !== status || (swaps && !view.ratings)) this.#loadRatings();
    view.receivedAt = performance.now();
    view.gone = false;
    if (state.rematch && !view.seated && (view.shown !== undefined || view.shownAnalysis)) this.#followsRematches = false;
    // The server subscribes followers to a rematch, but misses a page that was offline.
    if (state.rematch && this.#followsRematches) this.#watch(state.rematch);
  }

  /** @param {State} rematch */
  #switchToRematch(rematch) {
    this.#send({ type: "leave" });
    this.#absences = new Absences(() => this.#changed());
    this.replay.stop();
    this.#view = new GameView(rematch, this.#view.playerID);
    this.#loadRatings();
  }

  /** @param {State} rematch The one that the server has moved the page to, as it does every follower. */
  #stayBehind(rematch) {
    this.#connection.subscribe({ type: "leave", game: rematch.game }).catch((error) => this.#observer.refused(error));
    this.#watch(this.#view.state.game);
  }

  #loadRatings() {
    loadRatings(this.#view, () => this.#changed());
  }

  #changed() {
    this.replay.follow(this.#view.state.moves.length);
    if (!this.#view.mayReplay) this.replay.stop();
    Object.assign(this.#view, { away: this.#absences.away, shown: this.replay.shown, autoplaying: this.replay.playing });
    this.#observer.changed(this.#view);
    clearTimeout(this.#claimTimer);
    const { claimWait, claimableAt = 0 } = this.#view;
    if (claimWait) this.#claimTimer = setTimeout(() => this.#changed(), (claimableAt - performance.now()) % 1000 + 1);
  }
}
