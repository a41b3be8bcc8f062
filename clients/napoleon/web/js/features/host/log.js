/** @import {LoggedAction} from "../../protocol.js" */
import { capital } from "../../lib/format.js";
import { dotted, html, link, when } from "../../lib/html.js";
import { playerName, tag } from "../lists/lists.js";
import { moment, listPart } from "./listing.js";

/** @param {LoggedAction} entry */
function row({ at, action, by, about, subject, name, refused }) {
  const text = html`<bdi>${name ?? subject}</bdi>`;
  return html`<strong>${capital(action.replaceAll("-", " "))}</strong>
    ${["player", "game", "race"].includes(about) ? link(`/${about}/${subject}`, text) : text}
    ${when(refused, () => tag("refused"))}
    <small>${dotted([by ? playerName(by) : "The command line", moment(at)])}</small>`;
}

export const log = () =>
  listPart({
    title: "Log",
    route: "log",
    field: "actions",
    empty: "Nothing yet.",
    key: (entry) => JSON.stringify(entry),
    row,
  });
