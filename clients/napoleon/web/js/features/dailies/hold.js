// What a player is told when their attempt is held.

/** @import {Entry} from "../../types.js" */
/** @import {Replay} from "../table/replay.js" */
import { button, html, link } from "../../lib/html.js";
import { complain } from "../../lib/messages.js";
import { connection } from "../../net/connection.js";
import { get } from "../../net/http.js";
import { banner } from "../lists/lists.js";

const REASONS = {
  too_fast: "It was played faster than a hand can play.",
  repeated: "It repeats a line that another player made earlier.",
};

/** @param {Entry} you @param {unknown} actions */
export function holdCard(you, actions) {
  async function appeal() {
    await connection.request("daily.appeal", { game: you.game ?? "" });
    you.appealed = true;
  }
  const text = [
    you.hold_reason && REASONS[you.hold_reason],
    "It has no rank or points until a moderator releases it. You keep the game and your streak, and no other player is told.",
    you.appealed && "You have asked for a review.",
  ];
  return banner("Your attempt is held", text.filter(Boolean).join(" "), [
    you.appealed ? null : button("Ask for a review", appeal, { class: "gold" }),
    actions,
  ]);
}

/** Says so under the board, once the player's own attempt has ended. @param {Replay} replay */
export function holdNotice(replay) {
  const { table, signal } = replay;
  const { id, variant, date, player } = table.feed.view;
  if (!date || table.feed.live || player.id !== connection.player?.id) return;
  get(`daily/${variant}/${date}?limit=1`, signal).then(({ you }) => {
    if (you?.game !== id || !you.held || you.voided) return;
    replay.result = () =>
      html`<div>
          <h2>Held for review</h2>
          <p class="quiet">${you.hold_reason && REASONS[you.hold_reason]}</p>
        </div>
        ${link(`/daily/${variant}/${date}`, "What this means", "button primary")}`;
    replay.go(replay.shown());
  }, complain);
}
