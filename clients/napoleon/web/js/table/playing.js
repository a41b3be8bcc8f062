/** @import {Table} from "./table.js" */
import { parseMove } from "../game/frames.js";
import { Outbox } from "../game/outbox.js";
import { describeOption } from "../game/words.js";
import { connection } from "../net/connection.js";
import { askForDeal, dealPath } from "../ui/deals.js";
import { ask, copyLinkButton, openDialog } from "../ui/dialog.js";
import { button, fill, h } from "../ui/dom.js";
import { clearToast, guarded, toast, warn } from "../ui/messages.js";
import { navigate } from "../ui/router.js";
import { settings } from "../ui/settings.js";
import { Hand } from "./hand.js";
import { listenToKeyboard, showKeys } from "./keyboard.js";
import { listenToPointer } from "./pointer.js";

const STUCK_CHECK_MS = 700;

/** Lets the game's player play, until `signal` ends it. @param {Table} table @param {AbortSignal} signal */
export function play(table, signal) {
  const { feed, variant, board } = table;
  const outbox = new Outbox(feed, variant);
  const hand = new Hand(board, outbox);
  const casual = feed.view.mode === "casual";
  /** @param {() => void} action */
  const emptyHanded = (action) => () => {
    hand.drop();
    clearToast();
    action();
  };
  const actions = {
    undo: emptyHanded(() => outbox.undo()),
    redo: emptyHanded(() => outbox.redo()),
    collect: emptyHanded(() => outbox.send("collect")),
    hint: emptyHanded(() => {
      toast("looking for a win…");
      outbox.send("hint");
    }),
  };
  listenToPointer(hand, signal);
  listenToKeyboard(hand, actions, signal);

  const undo = button("Undo", actions.undo, { icon: "undo", title: "Undo (U)" });
  const redo = button("Redo", actions.redo, { icon: "redo", title: "Redo (R)" });
  const hint = casual && button("Hint", actions.hint, { icon: "hint", title: "Hint (H)" });
  const collect = button("Collect", actions.collect, { icon: "collect", title: "Play safe cards home (C)" });
  const more = button("More", () => openMenu(menu(table, outbox)), { icon: "more", class: "narrow-only" });
  const notice = h("div", { role: "status" });
  fill(table.controls, notice, h("div", "toolbar", undo, redo, hint, collect, more), hand.loupe);
  fill(table.menu, menu(table, outbox));

  /** The `seq` at which the server found no way on. */
  let stuckAt = 0;
  let timer = 0;
  async function checkStuck() {
    if (signal.aborted || !outbox.idle) return;
    const reply = await connection.insist("stuck", { game: feed.id }, signal).catch(() => null);
    if (!reply?.stuck) return;
    stuckAt = reply.seq;
    draw();
  }

  let drawn = "";
  function draw() {
    const { frame } = outbox;
    table.show(frame);
    board.element.ariaBusy = String(!outbox.idle);
    undo.ariaDisabled = String(!frame.made);
    redo.ariaDisabled = String(!frame.undone);
    const stuck = frame === feed.latest && (feed.status === "blocked" || stuckAt === feed.frames.length);
    fill(notice, stuck && stuckNotice(feed.status === "blocked", casual));
    // A hint stays lit through changes that leave the game as it was.
    const state = `${feed.frames.length} ${frame === feed.latest} ${JSON.stringify(frame.piles)}`;
    if (state === drawn) return;
    drawn = state;
    hand.refresh();
    clearTimeout(timer);
    timer = setTimeout(checkStuck, STUCK_CHECK_MS);
  }

  /** @param {{command: import("../game/outbox.js").Command, reply: any}} done */
  function respond({ command, reply }) {
    if (command.type === "hint" && outbox.idle) showHint(table, reply);
    if (command.type === "collect" && !command.automatic && !reply.events.length)
      toast("no card is safe to collect");
    const canGoHome = feed.legal.some((move) => variant.piles[parseMove(move).target] === "foundation");
    if (command.type === "move" && settings().autoCollect && outbox.idle && canGoHome)
      outbox.send("collect", true);
  }

  feed.on("change", draw, signal);
  outbox.on("change", draw, signal);
  outbox.on("done", respond, signal);
  // With no signal: a move that was shown may be refused after the table has gone.
  outbox.on("refused", (reason) => {
    if (!signal.aborted) toast(reason, "bad");
    else if (feed.status !== "won") warn(`in ${variant.name}, ${reason}`);
  });
  board.element.classList.add("playable");
  signal.addEventListener("abort", () => {
    board.element.classList.remove("playable");
    board.element.ariaBusy = null;
    board.unmark();
  });
  draw();
}

/** @param {Table} table @param {{verdict: string, move: string | null}} hint */
function showHint({ board, variant, feed }, { verdict, move }) {
  if (move) {
    board.suggest(parseMove(move));
    toast(`Hint: ${describeOption(variant, feed.latest, move)}`);
  } else if (verdict !== "lost") toast("the solver could not tell in time whether this can be won");
  else
    toast(
      feed.latest.made
        ? "this position cannot be won. Undo some moves and ask again"
        : "this deal cannot be won",
    );
}

/** @param {boolean} blocked @param {boolean} casual */
function stuckNotice(blocked, casual) {
  const cause = blocked ? "No move is left." : "No moves can bring another card home.";
  const advice = casual ? "Undo, or restart the deal." : "Undo, or resign to enter your result.";
  return h("p", "notice", h("strong", "", "You are stuck. "), `${cause} ${advice}`);
}

/** @param {Table} table @param {Outbox} outbox */
function menu(table, outbox) {
  const { id, mode, variant, deal } = table.feed.view;
  const consequence =
    mode === "casual"
      ? "You can still replay it."
      : "Your best point so far is your result, and there is no second attempt.";
  const resign = () =>
    ask("Resign this game?", [h("p", "", consequence)], "Resign", () => outbox.send("resign"));
  const deals = [
    button("New deal", () => navigate(dealPath(variant)), { icon: "plus" }),
    button("Winnable deal", () => navigate(dealPath(variant, "winnable")), { icon: "check" }),
    button("Restart this deal", () => navigate(dealPath(variant, deal)), { icon: "restart" }),
    button(
      "Deal by number",
      guarded(() => askForDeal(variant)),
      { icon: "number" },
    ),
  ];
  return [
    ...(mode === "casual" ? deals : []),
    copyLinkButton(`/game/${id}`),
    table.recordButton(),
    button("Keys", showKeys, { icon: "keys" }),
    button("Resign", guarded(resign), { icon: "flag" }),
  ];
}

/** @param {import("../ui/dom.js").Child} buttons */
function openMenu(buttons) {
  const list = h("div", "menu", buttons);
  const dialog = openDialog("This game", list);
  list.addEventListener("click", () => dialog.close(), { capture: true });
}
