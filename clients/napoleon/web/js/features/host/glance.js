import { dotted, html, link, panel, render, when } from "../../lib/html.js";
import { get } from "../../net/http.js";
import { playerName } from "../lists/lists.js";
import { keepLoading } from "./listing.js";

/** @param {HTMLElement} root @param {AbortSignal} signal */
export const showGlance = (root, signal) =>
  keepLoading(async () => {
    const { problems, facts, online } = await get("host/overview", signal);
    const verdict = problems.length
      ? problems.map((problem) => html`<p class="problem">${problem}</p>`)
      : html`<p>Nothing is wrong.</p>`;
    const rows = facts.map(
      ({ name, value }) =>
        html`<dt>${name}</dt>
          <dd>${value}</dd>`,
    );
    const names = online.map((player) => link(`/player/${player.id}`, playerName(player)));
    const panels = [
      panel("At a glance", verdict, html`<dl class="keys">${rows}</dl>`),
      when(online.length, () => panel("Online", html`<p>${dotted(names)}</p>`)),
    ];
    render(panels, root);
  }, signal);
