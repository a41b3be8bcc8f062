/** @import {Visit} from "../types.js" */
import { banner, columns, heading, line, list, playerName, renderPage } from "../features/lists/lists.js";
import { count, isLive } from "../lib/format.js";
import { button, dotted, html, link, panel, when } from "../lib/html.js";
import { navigate, setTitle } from "../lib/router.js";
import { getVariants } from "../net/http.js";
import { asPlayer, isMe, refusalOf } from "../net/identity.js";
import { showLive } from "../net/live.js";

/** The invitation to a shared table. Its code is in the fragment, which no server or proxy sees. @param {Visit} visit */
export async function show({ root, path, signal }) {
  const variants = await getVariants();
  // A chat program may have made the sentence's last mark a part of the link.
  const code = /code=(\w+)/.exec(location.hash)?.[1];

  await showLive(signal, async (live) => {
    const view = await live.get(`games/${encodeURIComponent(path[1] ?? "")}`);
    const enter = () => navigate(`/game/${view.id}`, { replace: true });
    if (!code || !isLive(view.status) || view.seats.some(isMe)) return enter();
    const seat = { game: view.id, code };
    const refusal = await live.read(`refusal at ${view.seats.length}`, () => refusalOf("table.join", seat));

    const variant = variants[view.variant];
    const join = () => asPlayer("table.join", seat, signal).then(enter);
    const detail = dotted([count(view.moves, "move"), `${view.home} of ${variant.cards} cards home`]);
    const card = banner(
      refusal
        ? "You cannot take a seat"
        : html`${playerName(view.seats[0] ?? view.player)} invites you to play`,
      refusal ?? "You all play one board. Anyone at the table can move, undo and ask for a hint.",
      [
        when(!refusal, () => button("Take a seat", join, { class: "gold" })),
        link(`/game/${view.id}`, "Just watch", "button ghost"),
      ],
    );
    const seats = list(view.seats, (player) =>
      line(`/player/${player.id}`, playerName(player), player === view.seats[0] ? "Owner" : "Guest", null),
    );
    setTitle(`${variant.name} together`);
    renderPage(root, [
      heading("Shared table", variant.name, detail),
      columns(card, panel("At the table", seats), "even"),
    ]);
  });
}
