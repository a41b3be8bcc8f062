/** @import {Content} from "../../lib/html.js" */
import { ask } from "../../lib/dialog.js";
import { commit, Emitter } from "../../lib/emitter.js";
import { button, field, html } from "../../lib/html.js";
import { toast } from "../../lib/messages.js";
import { connection } from "../../net/connection.js";

/** Emits `done` after each action, so that lists can be read again. */
export const actions = new Emitter();
export let actionsDone = 0;

/**
 * Sends one of the host's actions, once: a repeat would be logged again. Gives the outcome.
 * @param {string} action @param {string | null} [subject] @param {string} [text] @param {AbortSignal} [signal]
 */
export async function order(action, subject, text, signal) {
  const { outcome } = await commit(signal, () => connection.request("host.act", { action, subject, text }));
  actionsDone += 1;
  actions.emit("done");
  return outcome;
}

/** The same, and shows the outcome. @type {(...given: Parameters<typeof order>) => Promise<void>} */
export const act = async (...given) => toast(await order(...given));

/** A button that asks first. @param {string} label @param {string} action @param {string} subject @param {Content} question */
export const confirmed = (label, action, subject, question) =>
  button(label, () =>
    ask(label, html`<p>${question}</p>`, label, (signal) => act(action, subject, "", signal)),
  );

/** @param {string} action @param {{id: string, name: string}} named */
export function renameButton(action, { id, name }) {
  const input = html`<input name="name" required autocomplete="off" value=${name} />`;
  return button("Rename", () =>
    ask("Rename", field("New name", input), "Rename", (signal, typed) => act(action, id, typed.name, signal)),
  );
}
