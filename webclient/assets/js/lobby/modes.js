/**
 * The ways to create a game, by data-mode. Each reads its button's data or the lobby's
 * form, and returns its part of the create command.
 * @type {Record<string, (field: (name: string) => string, swap: boolean) => object>}
 */
const MODES = {
  friend: (field, swap) => ({ public: field("public") !== "", swap }),

  computer(field, swapChosen) {
    const bot = `bot:${field("bot")}`;
    const swap = swapChosen && !field("guest"); // The server allows it only with the house's bots.
    if (field("side") === "O") return { X: bot, O: "me", swap };
    return { X: "me", O: bot, randomSides: field("side") === "random", swap };
  },

  device: (field) => ({
    X: "me",
    O: "me",
    names: { X: field("nameX") || "Player 1", O: field("nameO") || "Player 2" },
  }),

  bots: (field) => ({ X: `bot:${field("botX")}`, O: `bot:${field("botO")}`, public: true }),
};

/**
 * @param {HTMLElement} button
 * @param {HTMLFormElement} form
 * @param {boolean} swap Whether the swap rule is chosen.
 */
export function createOptions({ dataset }, form, swap) {
  const data = new FormData(form);
  return MODES[String(dataset.mode)]((name) => String(dataset[name] ?? data.get(name) ?? "").trim(), swap);
}
