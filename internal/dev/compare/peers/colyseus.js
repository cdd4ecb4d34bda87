/**
 * The game on Colyseus, at its fastest: no synchronised state, raw bytes, and one
 * room for all of a table's games. compact.go describes the messages.
 *
 * Given the path of a database, it commits each move before it broadcasts it.
 */

import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { chosenVariant, markAt, wins } from "./board.js";
import { MoveLog } from "./movelog.js";

/** @typedef {import("@colyseus/core").Client} Client */

const [OPENED, SHOWN, MOVED, REFUSED] = [0, 1, 2, 3];
const NOTHING = new Uint8Array(0);
const variant = chosenVariant();
const log = process.argv[5] ? new MoveLog(process.argv[5]) : null;

class Table extends Room {
  /** @type {Client[]} X and O, who are the first to come */
  players = [];
  cells = new Uint8Array(variant.width * variant.height);
  played = 0;
  turn = 0;

  onCreate() {
    this.patchRate = 3_600_000; // null would start a timer for each room
    this.onMessageBytes(OPENED, (client) => this.open(client));
    this.onMessageBytes(SHOWN, (client) => this.begin(client));
    this.onMessageBytes(MOVED, (client, move) => this.move(client, move));
  }

  /** @param {Client} client */
  onJoin(client) {
    if (this.players.length < 2) this.players.push(client);
  }

  /** @param {Client} client */
  open(client) {
    if (client !== this.players[0] || this.turn !== 0) {
      client.sendBytes(REFUSED, NOTHING);
      return;
    }
    this.cells.fill(0);
    this.played = 0;
    client.sendBytes(OPENED, NOTHING);
  }

  /** @param {Client} client */
  begin(client) {
    if (client !== this.players[1] || this.played !== 0) {
      client.sendBytes(REFUSED, NOTHING);
      return;
    }
    this.turn = 1;
    this.broadcast(SHOWN, NOTHING);
  }

  /**
   * @param {Client} client
   * @param {Uint8Array} move
   */
  move(client, move) {
    const mark = this.turn;
    const x = move[1];
    const y = move[2];
    if (client !== this.players[mark - 1] || move[0] !== this.played + 1 || markAt(variant, this.cells, x, y) !== 0) {
      client.sendBytes(REFUSED, NOTHING);
      return;
    }
    this.cells[y * variant.width + x] = mark;
    this.played++;
    const winner = wins(variant, this.cells, x, y, mark) ? mark : 0;
    this.turn = winner !== 0 || this.played === this.cells.length ? 0 : 3 - mark;
    const event = Uint8Array.of(this.played, x, y, mark, this.turn, winner);
    if (log) log.add(this.roomId, event, () => this.broadcast(MOVED, event));
    else this.broadcast(MOVED, event);
  }
}

const transport = new WebSocketTransport({ pingInterval: 15_000 }); // as seldom as ours
const server = new Server({ transport, greet: false });
server.define("table", Table);
await server.listen(0, "127.0.0.1");
process.stdout.write(`listening on http://127.0.0.1:${transport.server.address().port}\n`);
