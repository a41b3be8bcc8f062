/** @import {Play} from "../table/playing.js" */
import { showKeys } from "../../board/keyboard.js";
import { ask, copyLinkButton, openDialog } from "../../lib/dialog.js";
import { button, html, when } from "../../lib/html.js";
import { navigate } from "../../lib/router.js";
import { askForDeal, dealPath, replayDeal } from "../deals/deals.js";

/** The player's further actions, and the button that opens them on a narrow screen. @param {Play} play */
export function addMenu({ table, queue, signal }) {
  const { id, mode, variant } = table.feed.view;
  let consequence =
    mode === "casual"
      ? "You can still replay it."
      : "Your best point so far is your result, and there is no second attempt.";
  table.on(
    "race",
    ({ rated }) => rated && (consequence = "Whoever resigns first loses the race, however far ahead."),
    signal,
  );
  const resign = () =>
    ask("Resign this game?", [html`<p>${consequence}</p>`], "Resign", () =>
      queue.ask({ type: "resign", activity: "resigning" }),
    );
  const dealByNumber = () => askForDeal(variant);
  const takeBackAll = () => {
    while (queue.frame.made && !queue.request) queue.undo();
  };
  const restart = () =>
    table.feed.view.seats.length > 1
      ? ask(
          "Restart for everyone?",
          html`<p>Every move at this table is taken back.</p>`,
          "Restart",
          takeBackAll,
        )
      : replayDeal(table.feed);
  const deals = () => [
    button("New deal", () => navigate(dealPath(variant)), { icon: "plus" }),
    button("Winnable deal", () => navigate(dealPath(variant, "winnable")), { icon: "check" }),
    button("Restart this deal", restart, { icon: "restart" }),
    button("Deal by number", dealByNumber, { icon: "number" }),
  ];
  const actions = () => [
    when(mode === "casual", deals),
    when(id, () => copyLinkButton(`/game/${id}`)),
    table.recordButton(),
    button("Keys", showKeys, { icon: "keys" }),
    when(table.feed.owned, () => button("Resign", resign, { icon: "flag" })),
  ];
  table.add("menu", actions, signal);

  function open() {
    const close = { handleEvent: () => dialog.close(), capture: true };
    const dialog = openDialog(
      "This game",
      html`<div class="menu" @click=${close}>${table.region("menu")}</div>`,
    );
    signal.addEventListener("abort", () => dialog.close());
  }
  table.add("toolbar", () => button("More", open, { icon: "more", class: "narrow-only" }), signal);
}
