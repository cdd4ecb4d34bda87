import { adoptPlayer, wasLinked } from "./identity.js";
import { Refusal } from "./protocol.js";
import { call, pageData } from "./site.js";
import { showRefusal } from "./toasts.js";

/** @import { Connection } from "./connection.js" */
/** @import { Player } from "./protocol.js" */

/** The person at this browser. Dispatches "change" when their name or player changes. */
class Visitor extends EventTarget {
  /** @type {Player | null} Null until they first play. */
  player = pageData("player");
  /** The name that they have, or will play under. */
  name = this.player?.name ?? "";
  /** A name that they typed before they had a player to save it to. */
  #unsavedName = "";
  /** @type {Promise<unknown>} */
  #renaming = Promise.resolve();

  /**
   * Adopts the player that the server reports, since another tab may have signed them in.
   * A name that they typed here is kept, unless the player signed in with a code.
   * A page that has a player keeps that one.
   * @param {Player | undefined} player
   */
  adopt(player) {
    if (this.player || !player) return;
    const typed = this.#unsavedName;
    this.#setPlayer(player);
    if (typed && typed !== this.name && !wasLinked(player)) this.rename(typed).catch(showRefusal);
  }

  /**
   * Rejects with a Refusal, and then keeps the old name.
   * @param {string} name
   */
  async rename(name) {
    if (!this.player) {
      this.name = this.#unsavedName = name;
      this.dispatchEvent(new Event("change"));
      return;
    }
    const saved = sendName("PATCH", "v1/me", name);
    this.#renaming = Promise.allSettled([saved]);
    this.#setPlayer(await saved);
  }

  /**
   * Opens a connection as a player, making one if the browser has none.
   * Rejects with a Refusal.
   * @param {Connection} connection
   */
  async signIn(connection) {
    await this.#renaming;
    // Only a new socket knows the cookie as it is now. Replacing one would lose its games.
    const { player } = await connection.open();
    await this.#renaming; // The welcome may have begun another.
    if (player) return;
    this.#setPlayer(await sendName("POST", "v1/players", this.name));
    const welcome = await connection.open();
    if (!welcome.player) {
      throw new Refusal({ code: "unauthorized", message: "Allow cookies for this site, so that it can keep your seat." });
    }
  }

  /** @param {Player} player */
  #setPlayer(player) {
    adoptPlayer(player);
    this.player = player;
    this.#unsavedName = "";
    this.name = player.name;
    this.dispatchEvent(new Event("change"));
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {string} name
 * @returns {Promise<Player>}
 */
async function sendName(method, path, name) {
  return (await call(method, path, { name })).player;
}

export const visitor = new Visitor();
