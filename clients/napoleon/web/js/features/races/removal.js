/** @import {Entry, Race} from "../../types.js" */
import { ask } from "../../lib/dialog.js";
import { button, html, when } from "../../lib/html.js";
import { asPlayer, isMe } from "../../net/identity.js";

/** For the host, beside an entrant who can be removed. @param {Race} race @param {Entry} entry */
export function removeButton(race, { player, moves }) {
  const late = race.status === "running" && race.latecomers.includes(player.id) && !moves;
  const warning = html`<p><bdi>${player.name}</bdi> will not be able to join this race again.</p>`;
  const remove = () =>
    ask("Remove this player?", warning, "Remove", (signal) =>
      asPlayer("race.remove", { race: race.id, player: player.id }, signal),
    );
  return when(isMe({ id: race.host }) && !isMe(player) && (race.status === "open" || late), () =>
    button(`Remove ${player.name}`, remove, { icon: "close", class: "icon-only remove" }),
  );
}
