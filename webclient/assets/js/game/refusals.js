import { Refusal } from "../common/protocol.js";

/** @type {Record<string, string | undefined>} By code, for refusals whose own messages are written for programs. */
const MESSAGES = {
  game_full: "Someone else took the seat first. You can stay and watch, or start a game of your own.",
  bad_request: "This page is out of step with the game. Reload it.",
  unauthorized: "This browser is no longer signed in. Reload the page.",
};

/**
 * Rewords the refusal of a command that holds nothing that the visitor typed.
 * @param {unknown} error
 * @param {Record<string, string | undefined>} [others] More messages, by code.
 */
export function inPlainWords(error, others) {
  if (!(error instanceof Refusal)) return error;
  return new Refusal({ code: error.code, message: others?.[error.code] ?? MESSAGES[error.code] ?? error.message });
}
