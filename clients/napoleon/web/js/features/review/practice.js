/** @import {Replay} from "../table/replay.js" */
import { moveNumber, standingMoves } from "../../game/frames.js";
import { button, when } from "../../lib/html.js";
import { navigate } from "../../lib/router.js";
import { newKey } from "../../net/connection.js";
import { asPlayer } from "../../net/identity.js";

/** The button that begins a practice game on the board that is shown. @param {Replay} replay */
export function offerPractice(replay) {
  const { table, signal } = replay;
  const { feed, variant } = table;

  function start() {
    if (!feed.id) return { deal: feed.view.deal, moves: standingMoves(table.frame) };
    const seq = Math.min(replay.shown() + 1, replay.branch?.fork ?? Infinity);
    const moves = standingMoves(table.frame).slice(moveNumber(feed.frames[seq - 1]));
    return { origin: { game: feed.id, seq }, moves };
  }
  const begin = async () => {
    const { view } = await asPlayer("new", { variant: variant.id, key: newKey(), ...start() }, signal);
    navigate(`/game/${view.id}`);
  };
  const view = () =>
    button("Play from here", begin, {
      class: "practise",
      title: "Begin a practice game on this board",
      disabled: table.frame.event.home === variant.cards,
    });
  table.add("transport", () => when(feed.view.deal, view), signal);
}
