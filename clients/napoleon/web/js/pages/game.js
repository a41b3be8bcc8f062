/** @import {Race, Visit} from "../types.js" */
import { Feed } from "../game/feed.js";
import { describeEvent } from "../game/words.js";
import { connection } from "../net/connection.js";
import { getVariants } from "../net/http.js";
import { isMe } from "../net/identity.js";
import { celebrate } from "../table/confetti.js";
import { play } from "../table/playing.js";
import { replay } from "../table/replay.js";
import { Table } from "../table/table.js";
import { fill, h } from "../ui/dom.js";
import { every, within } from "../ui/emitter.js";
import { isLive, STATUS } from "../ui/format.js";
import { playerName, progress } from "../ui/lists.js";
import { announce, complain, warn } from "../ui/messages.js";
import { setTitle } from "../ui/router.js";
import { onDevice } from "../ui/storage.js";

const CLOSE_CHECK_MS = 5000;

/** @param {Visit} visit */
export async function show({ root, path, signal }) {
  const table = await openTable(root, path[1] ?? "", signal);
  const { feed } = table;
  const { race, closes_at } = feed.view;
  // A closed contest gives up its deal number and its veil, but only to a new watch.
  const unveil = () => feed.view.deal || feed.load().catch(complain);
  if (closes_at)
    every(CLOSE_CHECK_MS, () => connection.online && connection.now() > closes_at && unveil(), signal);
  if (!race) return;
  const follow = (/** @type {{race: Race}} */ push) => {
    if (push.race.id !== race) return;
    showRivals(table, push.race);
    if (push.race.status === "finished") unveil();
  };
  await connection.follow("race", { race }, follow, signal);
}

/** Shows a game as fits the viewer. @param {HTMLElement} root @param {string} id @param {AbortSignal} signal */
export async function openTable(root, id, signal) {
  const [variants, feed] = await Promise.all([getVariants(), Feed.open(id, signal)]);
  signal.throwIfAborted();
  const variant = variants[feed.view.variant];
  const table = new Table(feed, variant, signal);
  setTitle(variant.name);
  root.replaceChildren(table.element);

  /** @type {{playing: boolean, part: AbortController} | undefined} */
  let seat;
  function takeSeat() {
    const playing = feed.live && isMe(feed.view.player);
    if (seat?.playing === playing) return;
    const justEnded = seat?.playing;
    seat?.part.abort();
    seat = { playing, part: within(signal) };
    (playing ? play : replay)(table, seat.part.signal);
    if (playing) onDevice.set("variant", variant.id);
    if (!justEnded) return;
    if (feed.status === "won") celebrate(table.felt);
    table.controls.querySelector("a")?.focus({ preventScroll: true });
  }
  feed.on("change", takeSeat, signal);
  const startOver = () => {
    warn("the server lost the latest moves of this game. This is how it stands now");
    // An analysis, a stuck notice or a place in the replay belonged to the lost history.
    seat?.part.abort();
    seat = undefined;
  };
  feed.on("rewound", startOver, signal);
  feed.on(
    "event",
    (frame) => table.paused || announce(describeEvent(variant, feed.frames.at(-2), frame)),
    signal,
  );
  takeSeat();
  return table;
}

/** @param {Table} table @param {Race} race */
export function showRivals({ rivals, variant, feed }, { entrants }) {
  const others = entrants.filter(({ game }) => game !== feed.id).toSorted((a, b) => b.home - a.home);
  const items = others.map(({ player, status, home }) =>
    h(
      "li",
      "",
      h("span", "name", playerName(player)),
      !isLive(status) && h("span", "tag", STATUS[status]),
      progress(home, variant.cards),
    ),
  );
  fill(rivals, h("ul", { "aria-label": "Rivals", tabindex: others.length > 2 && 0 }, items));
}
