// The page of an open tournament: inviting, joining, and going to one's game.

import { Connection } from "../common/connection.js";
import { find, onClick, whileDisabled } from "../common/dom.js";
import { Refusal } from "../common/protocol.js";
import { call } from "../common/site.js";
import { showConnectionStatus, showNotice } from "../common/toasts.js";
import { visitor } from "../common/visitor.js";
import { keepScreenOn } from "../common/wake-lock.js";
import { copy } from "../game/clipboard.js";
import { LiveElement } from "../live/element.js";
import { refresh } from "../tournament/main.js";
import { goToGame, Pairings, showPairing } from "./pairings.js";

const shared = find(document, "ttt-live", LiveElement);
const own = find(document, "ttt-own", LiveElement);
const { tournament } = own.dataset;
/** The game whose link led here. The visitor has chosen to leave it for a moment. */
const leftGame = location.hash.slice(1);
let { status } = shared.dataset;
let connected = false;
let leaving = false;

const pairings = new Pairings(followPairing);
const connection = new Connection({
  resume: async ({ player, games = [] }) => {
    visitor.adopt(player);
    pairings.resume(games);
  },
  receive: (event) => pairings.receive(event),
  statusChanged: showConnectionStatus,
});

function followPairing() {
  if (leaving) return;
  const next = pairings.games.find((state) => state.tournament === tournament && state.game !== leftGame);
  leaving = next !== undefined;
  if (next) goToGame(next.game);
  else showPairing(pairings.games.at(0));
}

/** @param {HTMLFormElement} form */
async function join(form) {
  const refusal = find(form, ".refusal", HTMLElement);
  const name = find(form, "input", HTMLInputElement).value.trim();
  refusal.textContent = name ? "" : "Type a name first.";
  if (!name) return;
  try {
    if (name !== visitor.name) await visitor.rename(name);
    connected = true;
    await visitor.signIn(connection);
    await call("POST", `v1/tournaments/${tournament}/join`);
    await refresh();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refusal.textContent = error.message;
  }
}

function drawEntry() {
  const waits = "in" in own.dataset;
  keepScreenOn(waits);
  if (waits && !connected) connection.open();
  connected ||= waits;
  if ("playing" in own.dataset && pairings.games.length === 0 && visitor.player) pairings.reload(); // the socket may have missed it
}

function markOwnRows() {
  for (const row of shared.querySelectorAll(`[data-player="${visitor.player?.id}"]`)) row.classList.add("own");
}

function link() {
  return find(shared, "#invite input", HTMLInputElement).value;
}

own.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = find(own, "form", HTMLFormElement);
  whileDisabled(find(form, "button", HTMLElement), () => join(form));
});
own.addEventListener("refreshed", drawEntry);
shared.addEventListener("refreshed", () => {
  markOwnRows();
  if (status !== shared.dataset.status) own.refresh();
  ({ status } = shared.dataset);
});
onClick(shared, "#invite input", (field) => field instanceof HTMLInputElement && field.select());
onClick(shared, "#copy", async () => showNotice((await copy(link())) ? "Link copied." : `Copy this link by hand: ${link()}`));
onClick(shared, "#share", () => navigator.share({ title: document.title, url: link() }).catch(() => undefined)); // as when it is dismissed
document.documentElement.classList.toggle("can-share", "share" in navigator);
markOwnRows();
drawEntry();
