/** @import {Part} from "./listing.js" */
import { dotted, html, link, panel, when } from "../../lib/html.js";
import { playerName } from "../lists/lists.js";

/** @returns {Part} */
export const glance = () => async (live) => {
  const { problems, facts, online } = await live.get("host/overview");
  const verdict = problems.length
    ? problems.map((problem) => html`<p class="problem">${problem}</p>`)
    : html`<p>Nothing is wrong.</p>`;
  const rows = facts.map(
    ({ name, value }) =>
      html`<dt>${name}</dt>
        <dd>${value}</dd>`,
  );
  const names = online.map((player) => link(`/player/${player.id}`, playerName(player)));
  return [
    panel("At a glance", verdict, html`<dl class="keys">${rows}</dl>`),
    when(online.length, () => panel("Online", html`<p>${dotted(names)}</p>`)),
  ];
};
