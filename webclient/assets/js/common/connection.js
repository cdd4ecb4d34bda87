import { isStale, showSignedOut } from "./identity.js";
import { Refusal } from "./protocol.js";
import { Socket } from "./socket.js";
import { onWake } from "./wake.js";

/** @import { Command, Failure, GameEvent, Ok, ServerEvent, Welcome } from "./protocol.js" */

/** @typedef {"connecting" | "live" | "catching-up" | "stalled" | "lost"} ConnectionStatus */

/**
 * @typedef {object} Listener
 * @property {(welcome: Welcome) => Promise<void>} resume
 *   Restores the page's subscriptions on a new socket. Waiting commands are sent once it is done.
 * @property {(event: GameEvent) => void} receive
 * @property {(status: ConnectionStatus) => void} statusChanged
 * @property {boolean} [onlyWatches] Whether it may go on as another player than the page shows.
 */

/**
 * @typedef {object} Request
 * @property {Command} command
 * @property {"resend" | "forget" | "reject"} ifLost What becomes of it if its socket ends.
 * @property {boolean} [stalled] Whether the server has asked for it to be sent again.
 * @property {(ok: Ok) => void} resolve
 * @property {(refusal: Refusal) => void} reject
 */

const WAKE_TIMEOUT_MS = 700;
const ANSWER_TIMEOUT_MS = 2000;
const FIRST_BACKOFF_MS = 500;
const LONGEST_BACKOFF_MS = 5000;
const DEFAULT_RETRY_MS = 1000;

/** Commands that could take effect twice, and so are not retried after "unavailable". */
const UNSAFE_TO_REPEAT = ["chat", "seek"];

/** A connection to the server that reconnects, and sends unanswered commands again. */
export class Connection {
  #listener;
  /** @type {Socket | undefined} */
  #socket;
  #wanted = false;
  #resumed = false;
  #failures = 0;
  #retryTimer = 0;
  #lastRef = 0;
  /** @type {Map<string, Request>} */
  #unanswered = new Map();
  /** @type {((welcome: Welcome) => void)[]} */
  #awaitingWelcome = [];

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    onWake(() => this.#catchUp());
    addEventListener("pagehide", () => this.#disconnect());
  }

  /**
   * Connects afresh, and so with the cookie as it is now.
   * @returns {Promise<Welcome>}
   */
  open() {
    this.#wanted = true;
    this.#dial();
    return new Promise((resolve) => this.#awaitingWelcome.push(resolve));
  }

  /** Disconnects, and abandons all that is unanswered. */
  close() {
    this.#wanted = false;
    this.#disconnect();
    this.#unanswered.clear();
    this.#awaitingWelcome = [];
    this.#listener.statusChanged("connecting");
  }

  /**
   * Sends a command until it is answered, over as many sockets as that takes.
   * Rejects with a Refusal.
   * @param {Command} command Must be safe to repeat.
   */
  request(command) {
    return this.#enqueue(command, "resend");
  }

  /**
   * Is like request, for a command whose effect ends with its socket, and which
   * the listener therefore sends on resuming. If the socket ends, it never settles.
   * @param {Command} command
   */
  subscribe(command) {
    return this.#enqueue(command, "forget");
  }

  /**
   * Is like request, for a command that must not be repeated. It also rejects if the socket ends.
   * @param {Command} command
   */
  sendOnce(command) {
    return this.#enqueue(command, "reject");
  }

  /**
   * @param {Command} command
   * @param {Request["ifLost"]} ifLost
   * @returns {Promise<Ok>}
   */
  #enqueue(command, ifLost) {
    const ref = String(++this.#lastRef);
    return new Promise((resolve, reject) => {
      this.#unanswered.set(ref, { command, ifLost, resolve, reject });
      this.#transmit(ref);
    });
  }

  /** @param {string} ref */
  #transmit(ref) {
    const request = this.#unanswered.get(ref);
    if (!request || (request.ifLost === "resend" && !this.#resumed)) return;
    this.#socket?.send({ ...request.command, ref });
    setTimeout(() => this.#unanswered.has(ref) && this.#resumed && this.#socket?.probe(), ANSWER_TIMEOUT_MS);
  }

  /** @param {ServerEvent} event */
  #receive(event) {
    switch (event.type) {
      case "welcome":
        this.#resume(event);
        break;
      case "pong":
        this.#reportProgress();
        break;
      case "ok":
      case "error":
        this.#settle(event);
        break;
      default:
        this.#listener.receive(event);
    }
  }

  /** @param {Welcome} welcome */
  async #resume(welcome) {
    if (isStale(welcome.player) && !this.#listener.onlyWatches) {
      this.close();
      showSignedOut();
      return;
    }
    const socket = this.#socket;
    await this.#listener.resume(welcome);
    if (socket !== this.#socket) return;
    this.#resumed = true;
    this.#failures = 0;
    this.#reportProgress();
    for (const [ref, { ifLost }] of this.#unanswered) {
      if (ifLost === "resend") this.#transmit(ref);
    }
    for (const resolve of this.#awaitingWelcome.splice(0)) resolve(welcome);
  }

  /** @param {Ok | Failure} answer */
  #settle(answer) {
    const ref = answer.ref ?? "";
    const request = this.#unanswered.get(ref);
    if (!request) return;
    if (answer.type === "error" && answer.code === "unavailable" && !UNSAFE_TO_REPEAT.includes(request.command.type)) {
      request.stalled = true;
      this.#listener.statusChanged("stalled");
      setTimeout(() => this.#transmit(ref), answer.retryMs ?? DEFAULT_RETRY_MS);
      return;
    }
    this.#unanswered.delete(ref);
    if (request.stalled) this.#reportProgress();
    if (answer.type === "ok") request.resolve(answer);
    else request.reject(new Refusal(answer));
  }

  #reportProgress() {
    const stalled = [...this.#unanswered.values()].some((request) => request.stalled);
    if (this.#resumed) this.#listener.statusChanged(stalled ? "stalled" : "live");
  }

  #catchUp() {
    if (!this.#wanted) return;
    this.#listener.statusChanged("catching-up");
    this.#failures = 0;
    if (this.#socket) this.#socket.probe(WAKE_TIMEOUT_MS);
    else this.#dial();
  }

  #dial() {
    this.#disconnect();
    this.#socket = new Socket(
      (event) => this.#receive(event),
      (cause) => this.#redial(cause),
    );
  }

  /** @param {"closed" | "silent" | "banned"} cause */
  #redial(cause) {
    if (cause === "banned") {
      this.close();
      location.reload(); // The server now answers every page with the ban.
      return;
    }
    const failures = this.#failures++;
    // Silence usually means a fault on this device, so it retries at once. A close may have hit
    // every client at once, so those retries are spread out.
    if (cause === "silent" && failures === 0) {
      this.#listener.statusChanged("catching-up");
      this.#dial();
      return;
    }
    this.#disconnect();
    this.#listener.statusChanged("lost");
    const longest = Math.min(FIRST_BACKOFF_MS * 2 ** failures, LONGEST_BACKOFF_MS);
    this.#retryTimer = setTimeout(() => this.#dial(), longest * Math.random());
  }

  #disconnect() {
    clearTimeout(this.#retryTimer);
    this.#socket?.close();
    this.#socket = undefined;
    this.#resumed = false;
    for (const [ref, { ifLost, reject }] of this.#unanswered) {
      if (ifLost !== "resend") this.#unanswered.delete(ref);
      if (ifLost === "reject") reject(new Refusal({ code: "unavailable", message: "The connection broke, so that may not have arrived." }));
    }
  }
}
