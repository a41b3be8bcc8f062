/** @import {Daily, Race} from "../../types.js" */
/** @import {Table} from "../table/table.js" */
import { every, within } from "../../lib/emitter.js";
import { isLive } from "../../lib/format.js";
import { html, icon, link, when } from "../../lib/html.js";
import { complain, guarded } from "../../lib/messages.js";
import { connection } from "../../net/connection.js";
import { isMe } from "../../net/identity.js";
import { progress } from "../lists/lists.js";

const CLOSE_CHECK_MS = 5000;

/**
 * Explains a veil. The server decides what may be seen only when a game is watched, so this also
 * watches it again whenever the answer may have changed.
 * @param {Table} table
 */
export function followVisibility(table) {
  const { feed, signal } = table;
  const { date, variant, closes_at } = feed.view;
  const reload = guarded(() => feed.load());
  let ended = false;
  /** @param {boolean} closed @param {import("../../types.js").Entry | null | undefined} own The viewer's attempt. */
  function reconsider(closed, own) {
    // Asked once, since an attempt that ends without a win leaves the veil in place.
    const before = ended;
    if (own) ended = Boolean(own.status && !isLive(own.status));
    if (closed ? !feed.view.deal : feed.view.veiled && ended && !before) reload();
  }
  table.add("overlay", () => when(feed.view.veiled, () => veilNotice(table)));
  // A new revision of the game's player may be a rename or a void.
  const player = feed.view.player.id;
  let revision = 0;
  const compare = (/** @type {{player: {id: string}, revision: number}} */ news) => {
    if (news.player.id !== player) return;
    if (revision && news.revision !== revision) reload();
    revision = news.revision;
  };
  // A game is shown even if its player's stream has been lost.
  if (feed.view.id) connection.follow("player", { player }, compare, signal).catch(() => {});
  if (closes_at)
    every(CLOSE_CHECK_MS, () => connection.online && reconsider(connection.now() > closes_at, null), signal);

  // The page follows the race itself, and passes each state on.
  table.on(
    "race",
    (/** @type {Race} */ { status, entrants }) =>
      reconsider(
        status === "finished",
        entrants.find(({ player }) => isMe(player)),
      ),
    signal,
  );
  if (!date || !feed.view.veiled) return;
  const whileVeiled = within(signal);
  feed.on("change", () => feed.view.veiled || whileVeiled.abort(), whileVeiled.signal);
  const follow = (/** @type {{daily: Daily}} */ { daily }) => reconsider(daily.closed, daily.you);
  connection.follow("daily", { variant, date }, follow, whileVeiled.signal).catch(complain);
}

/** @param {Table} table */
function veilNotice({ feed, variant, frame }) {
  const { date, race } = feed.view;
  const [reason, path, label] = !date
    ? [
        "Seeing the cards could help a racer. They are shown when the race has finished, or once you have won your own game in it.",
        race && `/race/${race}`,
        "Go to the race",
      ]
    : [
        "Everyone gets one attempt at this deal. Its cards are shown once you have won it, or when the day closes.",
        `/daily/${variant.id}/${date}`,
        "Go to this daily",
      ];
  return html`<div class="veil">
    ${icon("eye")}
    <h2>The cards are veiled</h2>
    ${progress(frame.event.home, variant.cards)}
    <p>${reason}</p>
    ${path && link(path, label, "button gold")}
  </div>`;
}
