/**
 * Moves in SQLite, as cheaply as it can sync them: one table with no index, and one commit
 * for each turn of the event loop, on the same thread. It keeps no players, clocks or lists.
 */

import { DatabaseSync } from "node:sqlite";

export class MoveLog {
  /** @type {{room: string, move: Uint8Array, saved: () => void}[]} */
  #waiting = [];
  #insert;
  #begin;
  #commit;

  /** @param {string} path */
  constructor(path) {
    const db = new DatabaseSync(path);
    db.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE moves (room TEXT, move BLOB)");
    this.#insert = db.prepare("INSERT INTO moves VALUES (?, ?)");
    this.#begin = db.prepare("BEGIN");
    this.#commit = db.prepare("COMMIT");
  }

  /**
   * @param {string} room
   * @param {Uint8Array} move
   * @param {() => void} saved is called once the move is on disk
   */
  add(room, move, saved) {
    if (this.#waiting.push({ room, move, saved }) === 1) setImmediate(() => this.#save());
  }

  #save() {
    const group = this.#waiting;
    this.#waiting = [];
    if (group.length > 1) this.#begin.run();
    for (const { room, move } of group) this.#insert.run(room, move);
    if (group.length > 1) this.#commit.run();
    for (const { saved } of group) saved();
  }
}
