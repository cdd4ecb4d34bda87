import { Connection } from "../common/connection.js";
import { createCommand } from "../common/protocol.js";
import { visitor } from "../common/visitor.js";

/** @import { ConnectionStatus } from "../common/connection.js" */
/** @import { GameEvent, Variant, Welcome } from "../common/protocol.js" */

/**
 * @typedef {object} Observer
 * @property {(game: string) => void} started
 * @property {(status: ConnectionStatus) => void} statusChanged
 * @property {(error: unknown) => void} refused
 */

/** Gets the visitor into a game. It connects only when it is asked for one, and draws nothing. */
export class Matchmaker {
  #observer;
  #connection;
  /** @type {Variant | undefined} */
  #sought;
  /** @type {string[] | undefined} The visitor's games when the seek was placed. */
  #gamesBefore;

  /** @param {Observer} observer */
  constructor(observer) {
    this.#observer = observer;
    this.#connection = new Connection({
      resume: (welcome) => this.#resume(welcome).catch(observer.refused),
      receive: (event) => this.#receive(event),
      // A socket with no player is only for signing in, and cannot seek.
      statusChanged: (status) => observer.statusChanged(status === "live" && !visitor.player ? "connecting" : status),
    });
  }

  /**
   * @param {Variant} variant
   * @param {object} options The rest of the create command.
   */
  async create(variant, options) {
    this.stop();
    try {
      await visitor.signIn(this.#connection);
      const { game } = await this.#connection.request(createCommand(variant, options));
      this.#observer.started(String(game));
    } catch (error) {
      this.#observer.refused(error);
    }
  }

  /** @param {Variant & {clock?: object, swap: boolean}} terms */
  seek(terms) {
    this.stop();
    this.#sought = terms;
    visitor.signIn(this.#connection).catch(this.#observer.refused);
  }

  /** Withdraws the seek. A match that was made just before is still reported. */
  unseek() {
    if (!this.#sought) return;
    this.#sought = undefined;
    const placed = this.#gamesBefore !== undefined;
    if (!placed) {
      this.stop();
      return;
    }
    // A refusal means that the socket is new and anonymous, so it has no seek.
    const stop = () => this.stop();
    this.#connection.request({ type: "unseek" }).then(stop, stop);
  }

  stop() {
    this.#sought = this.#gamesBefore = undefined;
    this.#connection.close();
  }

  /**
   * A seek ends with its socket, so each new socket places it again, unless it was matched meanwhile.
   * @param {Welcome} welcome
   */
  async #resume({ player, games = [] }) {
    visitor.adopt(player);
    if (!player) return;
    const before = (this.#gamesBefore ??= games);
    for (const game of games) {
      // A new game may be the match, or one from another tab. Its state will tell.
      if (this.#sought && !before.includes(game)) await this.#connection.subscribe({ type: "watch", game });
    }
    if (this.#sought) await this.#connection.subscribe({ type: "seek", ...this.#sought });
  }

  /** @param {GameEvent} event */
  #receive(event) {
    if (event.type !== "state" || !event.matched) return;
    this.stop();
    this.#observer.started(event.game);
  }
}
