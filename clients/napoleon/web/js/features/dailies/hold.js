// What a player is told when their attempt is held.

/** @import {Entry} from "../../types.js" */
import { button } from "../../lib/html.js";
import { connection } from "../../net/connection.js";
import { banner } from "../lists/lists.js";

export const HOLD_REASONS = {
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
    you.hold_reason && HOLD_REASONS[you.hold_reason],
    "It has no rank or points until a moderator releases it. You keep the game and your streak, and no other player is told.",
    you.appealed && "You have asked for a review.",
  ];
  return banner("Your attempt is held", text.filter(Boolean).join(" "), [
    you.appealed ? null : button("Ask for a review", appeal, { class: "gold" }),
    actions,
  ]);
}
