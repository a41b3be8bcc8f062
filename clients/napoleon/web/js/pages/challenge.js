/** @import {View, Visit} from "../types.js" */
import { challengeList, curves, ON_TRUST } from "../features/ghosts/challenges.js";
import { banner, columns, heading, playerName, renderPage } from "../features/lists/lists.js";
import { fullUrl } from "../lib/address.js";
import { copy } from "../lib/dialog.js";
import { every, serially } from "../lib/emitter.js";
import { count, duration, isLive } from "../lib/format.js";
import { button, dotted, html, link, panel, when } from "../lib/html.js";
import { complain } from "../lib/messages.js";
import { navigate, setTitle } from "../lib/router.js";
import { onDevice } from "../lib/storage.js";
import { loadStyle } from "../lib/style.js";
import { newKey } from "../net/connection.js";
import { get, getList, getVariants } from "../net/http.js";
import { asPlayer, isMe } from "../net/identity.js";
import { followNames } from "../net/names.js";

const PAGE = 20;
const POLL_MS = 5000;

/** An ended game as a ghost to race, and those who have raced it. @param {Visit} visit */
export async function show({ root, path, signal }) {
  const id = encodeURIComponent(path[1] ?? "");
  const [variants, view, { progress }] = await Promise.all([
    getVariants(),
    get(`games/${id}`, signal),
    get(`games/${id}/progress`, signal),
    loadStyle("company"),
  ]);
  const variant = variants[view.variant];
  const most = Math.max(...progress.map(([, home]) => home));
  const [ms, , moves] = progress.find(([, home]) => home === most) ?? progress[0];
  const feat = view.status === "won" ? "won" : `brought ${count(most, "card")} home`;
  const detail = () =>
    dotted([
      html`${isMe(view.player) ? "You" : playerName(view.player)} ${feat} in ${duration(ms)}`,
      count(moves, "move"),
      view.hinted && "with hints",
      view.shared && "at a shared table",
      view.practice && "in practice",
      view.voided && "voided by the host",
    ]);
  const card = invitation(view, signal);
  let rows = PAGE;
  setTitle(`${variant.name} challenge`);

  const load = serially(async () => {
    const key = (/** @type {import("../protocol.js").Challenge} */ { challenger }) => challenger.game.id;
    const taken = await getList(
      `games/${id}/challengers`,
      { field: "challenges", key, count: rows + 1 },
      signal,
    );
    const more = () => ((rows += PAGE), load().catch(complain));
    const challengers = [
      challengeList(taken.slice(0, rows), "Nobody has taken it up yet."),
      when(taken.length > rows, () => button("Show more", more)),
    ];
    const pace = panel("The pace to beat", curves([progress]));
    const body = columns(card, [pace, when(view.deal, () => panel("Who took it up", challengers))], "even");
    renderPage(root, [heading("Challenge", variant.name, detail()), body]);
  });
  await load();
  followNames(
    () => [view.player],
    () => load().catch(complain),
    signal,
  );
  if (view.deal) every(POLL_MS, () => document.hidden || load().catch(complain), signal);
}

/** @param {View} view @param {AbortSignal} signal */
function invitation({ id, variant, player, status, deal, date, practice }, signal) {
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
  const key = newKey();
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
