// Tells an entrant of their game on a page that never leaves for it, such as the big screen.

import { Connection } from "../common/connection.js";
import { Pairings, showPairing } from "./pairings.js";

const projected = document.querySelector(".projected") !== null;

// The room needs no notice once the game is under way on another device.
const pairings = new Pairings(() => showPairing(pairings.games.find(({ clockRuns }) => !(projected && clockRuns)), { newTab: projected }));

new Connection({
  resume: async ({ games = [] }) => pairings.resume(games),
  receive: (event) => pairings.receive(event),
  statusChanged: () => undefined,
  onlyWatches: true,
}).open();
