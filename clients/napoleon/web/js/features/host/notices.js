/** @import {Part} from "./listing.js" */
import { form } from "../../lib/dialog.js";
import { field, html, panel } from "../../lib/html.js";
import { act } from "./act.js";

/** @param {string} title @param {string} label @param {string} action @param {string | null} text @param {number} rows */
function editor(title, label, action, text, rows) {
  const box = html`<textarea name="text" rows=${rows} .value=${text ?? ""}></textarea>`;
  return panel(
    title,
    form(field(label, box), "Save", (signal, typed) => act(action, null, typed.text, signal)),
  );
}

/** @returns {Part} */
export const notices = () => async (live) => {
  const [info, { blocked_words }] = await Promise.all([live.get("info"), live.get("host/overview")]);
  return [
    editor(
      "Announcement",
      "Shown at the top of every page, until you empty it",
      "set-announcement",
      info.announcement,
      2,
    ),
    editor("House rules", "Shown at /house", "set-rules", info.rules, 6),
    editor("Contact", "Where players can reach you", "set-contact", info.contact, 1),
    editor(
      "Blocked words",
      "One to a line. No new name may hold one",
      "set-blocked-words",
      blocked_words.join("\n"),
      4,
    ),
  ];
};
