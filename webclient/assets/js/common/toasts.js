// The messages that float above every page.

import { find, setText } from "./dom.js";
import { Refusal } from "./protocol.js";

/** @import { ConnectionStatus } from "./connection.js" */

const NOTICE_MS = 6000;

/** @type {Record<ConnectionStatus, string>} */
const CONNECTION_MESSAGES = {
  connecting: "",
  live: "",
  "catching-up": "Catching up…",
  stalled: "The server cannot save just now. Still trying…",
  lost: "Connection lost. Reconnecting…",
};

let noticeTimer = 0;

/** @param {ConnectionStatus} status */
export function showConnectionStatus(status) {
  setText(find(document, "#link-status", HTMLElement), CONNECTION_MESSAGES[status]);
}

/**
 * Shows a sentence for a few seconds.
 * @param {string} sentence
 * @param {{oneLine?: boolean}} [options] Whether to cut it off at the end of a line.
 */
export function showNotice(sentence, { oneLine = false } = {}) {
  const notice = find(document, "#notice", HTMLElement);
  notice.textContent = sentence;
  notice.classList.toggle("one-line", oneLine);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), NOTICE_MS);
}

/**
 * Shows why the server refused something. Any other error is a bug, and is thrown on.
 * @param {unknown} error
 */
export function showRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
  showNotice(error.message.charAt(0).toUpperCase() + error.message.slice(1));
}
