/** @import {View, Visit} from "../types.js" */
import { challengeList, curves, ON_TRUST } from "../features/ghosts/challenges.js";
import { banner, cardsBrought, columns, heading, playerName, renderPage } from "../features/lists/lists.js";
import { fullUrl } from "../lib/address.js";
import { copy } from "../lib/dialog.js";
import { count, duration, isLive } from "../lib/format.js";
import { button, dotted, html, link, panel, when } from "../lib/html.js";
import { navigate, setTitle } from "../lib/router.js";
import { onDevice } from "../lib/storage.js";
import { loadStyle } from "../lib/style.js";
import { newKey } from "../net/connection.js";
import { getVariants } from "../net/http.js";
import { asPlayer, isMe } from "../net/identity.js";
import { showLive } from "../net/live.js";

const PAGE = 20;

/** An ended game as a ghost to race, and those who have raced it. @param {Visit} visit */
export async function show({ root, path, signal }) {
  const id = encodeURIComponent(path[1] ?? "");
  const [variants] = await Promise.all([getVariants(), loadStyle("company")]);
  const key = newKey();
  let rows = PAGE;

  await showLive(signal, async (live) => {
    const [view, { progress }, taken] = await Promise.all([
      live.get(`games/${id}`),
      live.get(`games/${id}/progress`),
      live.list(`games/${id}/challengers`, {
        field: "challenges",
        key: (/** @type {import("../protocol.js").Challenge} */ { challenger }) => challenger.game.id,
        count: rows + 1,
      }),
    ]);
    await live.optional(live.follow("player", { player: view.player.id }));
    const variant = variants[view.variant];
    const most = Math.max(...progress.map(([, home]) => home));
    const [ms, , moves] = progress.find(([, home]) => home === most) ?? progress[0];
    const feat = view.status === "won" ? "won" : cardsBrought(most, moves);
    const detail = dotted([
      html`${isMe(view.player) ? "You" : playerName(view.player)} ${feat} in ${duration(ms)}`,
      count(moves, "move"),
      view.hinted && "with hints",
      view.shared && "at a shared table",
      view.practice && "in practice",
      view.voided && "voided by the host",
    ]);
    const challengers = [
      challengeList(taken.slice(0, rows), "Nobody has taken it up yet."),
      when(taken.length > rows, () => button("Show more", () => ((rows += PAGE), live.redraw()))),
    ];
    const pace = panel("The pace to beat", curves([progress]));
    const aside = [pace, when(view.deal, () => panel("Who took it up", challengers))];
    setTitle(`${variant.name} challenge`);
    renderPage(root, [
      heading("Challenge", variant.name, detail),
      columns(invitation(view, key, signal), aside, "even"),
    ]);
  });
}

/** @param {View} view @param {string} key @param {AbortSignal} signal */
function invitation({ id, variant, player, status, deal, date, practice }, key, signal) {
  const watch = link(`/game/${id}`, "Go to the game", "button gold");
  if (practice) return banner("A practice game is no challenge", "It did not begin at the deal.", watch);
  if (isLive(status)) return banner("This game is still on", "It can be raced once it has ended.", watch);
  if (!deal && (!date || isMe(player)))
    return banner("This deal is still secret", "It becomes a challenge when its contest has closed.", watch);
  if (!deal) {
    const pace = async () => {
      const game = (await asPlayer("daily", { variant, date }, signal)).view.id;
      onDevice.set(`pace.${variant}`, { game, ghost: id });
      navigate(`/game/${game}`);
    };
    return banner(
      "Play the daily at this pace",
      "This is your one attempt at the deal. Their count of cards home runs beside yours, and you see none of their cards.",
      button("Play the daily", pace, { class: "gold" }),
    );
  }
  const race = async () =>
    navigate(`/game/${(await asPlayer("new", { variant, ghost: id, key }, signal)).view.id}`);
  const own = isMe(player);
  const share = button("Copy link", () => copy(fullUrl(`/challenge/${id}`), "link"), {
    class: own ? "gold" : "ghost",
  });
  const text = html`<p>
      ${own ? "Whoever opens this page gets the same deal, with your progress running beside theirs." : "You get the same deal, with their progress running beside yours as it was recorded."}
      The most cards home wins, and then the least time.
    </p>
    <p>${ON_TRUST}</p>`;
  return own
    ? banner("Challenge a friend", text, [share, button("Race yourself", race, { class: "ghost" })])
    : banner("Can you beat it?", text, [button("Take the challenge", race, { class: "gold" }), share]);
}
