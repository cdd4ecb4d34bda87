// A starter bot on the WebSocket, for Node.js 22 or later. Fill in chooseMove.
//
//     node bot.mjs http://localhost:8080 NAME

/**
 * The part of a `state` event that this bot reads.
 * @typedef {object} Game
 * @property {string} game
 * @property {number} seq
 * @property {string} status
 * @property {string[][]} board `board[y][x]` is "X", "O" or "".
 * @property {number} lineLength
 * @property {"freestyle" | "exact"} [rule] Under "exact", a longer line does not win.
 * @property {"X" | "O"} turn
 * @property {Record<"X" | "O", {id: string} | null>} players
 */

/**
 * Returns a free cell for the side `game.turn`. This one keeps to the middle.
 * @param {Game} game
 * @returns {{x: number, y: number}}
 */
function chooseMove({ board }) {
  const free = board.flatMap((row, y) => row.flatMap((mark, x) => (mark ? [] : [{ x, y }])));
  /** @param {{x: number, y: number}} cell */
  const offCentre = ({ x, y }) => Math.hypot(2 * x + 1 - board[0].length, 2 * y + 1 - board.length);
  return free.sort((a, b) => offCentre(a) - offCentre(b))[0];
}

/** @type {{argv: string[], env: Record<string, string | undefined>, exit(code: number): never}} */
const node = Reflect.get(globalThis, "process");

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(message);
  return node.exit(1);
}

/**
 * @param {string} url
 * @param {RequestInit} request
 */
async function call(url, request) {
  const response = await fetch(url, request).catch(() => fail(`Cannot reach ${url}.`));
  const body = await response.json();
  return response.ok ? body : fail(body.message);
}

/**
 * @param {string} server
 * @param {string} name
 * @returns {Promise<string>} The new bot's token.
 */
async function register(server, name) {
  const { token } = await call(`${server}/v1/players`, { method: "POST", body: JSON.stringify({ name, bot: true }) });
  console.log(`To be ${name} again, set TICTACTOE_TOKEN=${token}`);
  return token;
}

/**
 * Accepts every challenge, and comes back if the connection is lost.
 * @param {string} server
 * @param {Record<string, string>} headers
 * @param {string} me The bot's id.
 */
function play(server, headers, me) {
  // @ts-expect-error Node.js takes headers here, unlike a browser.
  const socket = new WebSocket(`${server.replace(/^http/, "ws")}/v1/ws`, { headers });
  /** @param {object} command */
  const send = (command) => socket.send(JSON.stringify(command));
  /** @type {Map<string, Game>} */
  const games = new Map();

  /** @param {Game} state */
  function update(state) {
    const { game, seq, status } = state;
    games.set(game, state);
    if (status === "PLAY" && state.players[state.turn]?.id === me) {
      send({ type: "move", game, seq, ...chooseMove(state) });
    } else if (status !== "PLAY" && status !== "WAITING") {
      games.delete(game);
      send({ type: "leave", game });
    }
  }

  socket.onmessage = ({ data }) => {
    const event = JSON.parse(data);
    const known = games.get(event.game);
    if (event.type === "welcome") {
      console.log(`Connected as ${event.player.name}.`);
      for (const game of event.games) send({ type: "watch", game });
    } else if (event.type === "challenge") {
      send({ type: "join", game: event.game });
    } else if (event.type === "state") {
      update(event);
    } else if (event.type === "turn" && known) {
      known.board[event.y][event.x] = event.mark;
      update({ ...known, seq: event.seq, turn: event.turn });
    } else if (event.type === "error") {
      console.error(event.message);
      // A new connection is told again of every game and challenge.
      if (event.code === "unavailable") socket.close();
    }
  };
  // A connection that cannot be made gives an error, and may or may not close.
  socket.onclose = socket.onerror = () => {
    socket.onclose = socket.onerror = null;
    setTimeout(() => play(server, headers, me), 500 + 1000 * Math.random());
  };
}

if (node.argv.length !== 4) fail("Usage: node bot.mjs URL NAME");
if (typeof WebSocket === "undefined") fail("This needs Node.js 22 or later.");
const address = node.argv[2].replace(/\/$/, "");
const authorization = { Authorization: `Bearer ${node.env.TICTACTOE_TOKEN || (await register(address, node.argv[3]))}` };
const { player } = await call(`${address}/v1/me`, { headers: authorization });
play(address, authorization, player.id);
