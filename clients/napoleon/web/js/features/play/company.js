// The ways into shared tables and ghosts. Their code loads only for a game that needs it.
/** @import {Play} from "../table/playing.js" */
/** @import {Replay} from "../table/replay.js" */
/** @import {Table} from "../table/table.js" */
import { button, icon, link, when } from "../../lib/html.js";
import { complain } from "../../lib/messages.js";
import { onDevice } from "../../lib/storage.js";
import { isMe } from "../../net/identity.js";

/** Shows the seats once the game is shared, and any ghost. @param {Table} table */
export function showCompany(table) {
  const { feed, signal } = table;
  /** @type {Promise<unknown> | undefined} */
  let seats;
  const check = () =>
    feed.view.shared &&
    (seats ??= import("../shared-games/seats.js").then(({ showSeats }) => showSeats(table)).catch(complain));
  feed.on("change", check, signal);
  check();
  const pace = onDevice.get(`pace.${feed.view.variant}`);
  const ghost = feed.view.ghost ?? (pace?.game === feed.id && pace.ghost);
  if (ghost) import("../ghosts/ghost.js").then(({ showGhost }) => showGhost(table, ghost)).catch(complain);
}

/** @param {Play} play */
export function offerCompany({ table, hand, signal }) {
  const { mode } = table.feed.view;
  const invite = async () => (await import("../shared-games/seats.js")).invite(table);
  const pace = async () => (await import("../ghosts/ghost.js")).choosePace(table);
  if (mode === "daily") table.add("menu", () => button("Set a pace", pace, { icon: "ghost" }), signal);
  if (mode !== "casual") return;
  table.add(
    "menu",
    () =>
      when(table.feed.view.id && table.feed.owned, () => button("Play together", invite, { icon: "people" })),
    signal,
  );
  hand.on("change", () => table.emit("hand", hand), signal);
}

/** @param {Replay} replay */
export function offerChallenge({ table, signal }) {
  const { feed } = table;
  const view = () => {
    const { id, deal, date, player, practice, offline } = feed.view;
    const label = deal ? "Challenge a friend" : date && !isMe(player) && "Play at this pace";
    return when(id && !feed.live && !practice && !offline && label, () =>
      link(`/challenge/${id}`, [icon("ghost"), label], "button"),
    );
  };
  table.add("menu", view, signal);
}
