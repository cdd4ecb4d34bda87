import { Connection } from "../common/connection.js";
import { find, whileDisabled } from "../common/dom.js";
import { Refusal } from "../common/protocol.js";
import { call, siteURL } from "../common/site.js";
import { showConnectionStatus } from "../common/toasts.js";
import { visitor } from "../common/visitor.js";
import { keep, kept } from "./draft.js";

/**
 * Has a form make a tournament, and go to it. The same settings get the same key,
 * so that they make one tournament however often they are sent.
 * @param {HTMLFormElement} form
 * @param {string} name What its last request is kept under.
 * @param {() => object} readSettings
 */
export function createOnSubmit(form, name, readSettings) {
  const refusal = find(form, ".refusal", HTMLElement);
  /** @type {{settings: string, key: string} | undefined} */
  let sent = kept(name);
  addEventListener("pageshow", () => (sent = kept(name)));

  async function create() {
    refusal.replaceChildren();
    const settings = readSettings();
    const text = JSON.stringify(settings);
    if (sent?.settings !== text) sent = { settings: text, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
    const { key } = sent;
    keep(name, sent);
    try {
      await signIn();
      const { id } = await call("POST", "v1/tournaments", { ...settings, key });
      keep(name, undefined); // after Back, the same settings make another tournament
      location.assign(siteURL(`t/${id}`));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal.textContent = error.message;
    }
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    whileDisabled(find(form, ".primary", HTMLElement), create);
  });
}

/** Makes a player, unless a socket shows that another tab has made one. */
async function signIn() {
  const connection = new Connection({
    resume: async ({ player }) => visitor.adopt(player),
    receive: () => undefined,
    statusChanged: showConnectionStatus,
  });
  await visitor.signIn(connection).finally(() => connection.close());
}
