import { siteURL } from "./site.js";

/** @import { Command, ServerEvent } from "./protocol.js" */

const PING_EVERY_MS = 10_000;
const TIMEOUT_MS = 4000;
const OPEN_TIMEOUT_MS = 8000;
const BANNED = 4403;

/**
 * A WebSocket with a heartbeat. A dead socket can stay open for
 * minutes, and scripts cannot see the protocol's pings, so it sends its own.
 */
export class Socket {
  #webSocket;
  #onEnd;
  #deadline = Infinity;
  #deadlineTimer = 0;
  #heartbeat = setInterval(() => this.probe(), PING_EVERY_MS);

  /**
   * Neither callback is called after close.
   * @param {(event: ServerEvent) => void} onEvent
   * @param {(cause: "closed" | "silent" | "banned") => void} onEnd
   */
  constructor(onEvent, onEnd) {
    this.#onEnd = onEnd;
    this.#webSocket = new WebSocket(siteURL("v1/ws").href.replace(/^http/, "ws"));
    this.#webSocket.onclose = ({ code }) => this.#end(code === BANNED ? "banned" : "closed");
    this.#webSocket.onmessage = ({ data }) => {
      /** @type {ServerEvent} */
      const event = JSON.parse(data);
      // Other events do not count: they may have been buffered before the device slept.
      if (event.type === "pong" || event.type === "welcome") this.#clearDeadline();
      onEvent(event);
    };
    this.probe(OPEN_TIMEOUT_MS);
  }

  /** @param {Command} command Dropped unless the socket is open. */
  send(command) {
    if (this.#webSocket.readyState === WebSocket.OPEN) this.#webSocket.send(JSON.stringify(command));
  }

  /** Ends the socket unless the server answers in time. */
  probe(timeoutMs = TIMEOUT_MS) {
    this.send({ type: "ping" });
    const deadline = performance.now() + timeoutMs;
    if (deadline >= this.#deadline) return;
    this.#clearDeadline();
    this.#deadline = deadline;
    this.#deadlineTimer = setTimeout(() => this.#end("silent"), timeoutMs);
  }

  close() {
    this.#clearDeadline();
    clearInterval(this.#heartbeat);
    this.#webSocket.onclose = this.#webSocket.onmessage = null;
    this.#webSocket.close();
  }

  #clearDeadline() {
    clearTimeout(this.#deadlineTimer);
    this.#deadline = Infinity;
  }

  /** @param {"closed" | "silent" | "banned"} cause */
  #end(cause) {
    this.close();
    this.#onEnd(cause);
  }
}
