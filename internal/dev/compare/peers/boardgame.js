/**
 * The game on boardgame.io, at its fastest: no undo, no patches, and matches that
 * are made on demand, with no lobby and no credentials.
 */

import core from "boardgame.io/dist/cjs/core.js";
import framework from "boardgame.io/dist/cjs/server.js";
import { chosenVariant, markAt, wins } from "./board.js";

/** @typedef {{cells: number[], played: number, winner: number}} Position */

const variant = chosenVariant();
const size = variant.width * variant.height;

/** @type {import("boardgame.io").Game<Position>} */
const game = {
  name: "table",
  disableUndo: true,
  setup: () => ({ cells: Array(size).fill(0), played: 0, winner: 0 }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    mark({ G, playerID }, x, y) {
      if (markAt(variant, G.cells, x, y) !== 0) return core.INVALID_MOVE;
      const mark = Number(playerID) + 1;
      if (wins(variant, G.cells, x, y, mark)) G.winner = mark;
      G.cells[y * variant.width + x] = mark;
      G.played++;
      return undefined;
    },
  },
  endIf: ({ G }) => (G.winner !== 0 || G.played === size ? { winner: G.winner } : undefined),
};

// Its run() would listen on every interface.
const listener = framework.Server({ games: [game], origins: [] }).app.listen(0, "127.0.0.1", () => {
  process.stdout.write(`listening on http://127.0.0.1:${listener.address().port}\n`);
});
