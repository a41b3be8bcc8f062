// A shared table: who is there, who moved last, what the others hold, and the owner's dialog.
/** @import {Hold, Seat} from "../../protocol.js" */
/** @import {Hand} from "../../board/hand.js" */
/** @import {Table} from "../table/table.js" */
import { describeEvent } from "../../game/words.js";
import { fullUrl } from "../../lib/address.js";
import { ask, copy, openDialog } from "../../lib/dialog.js";
import { h } from "../../lib/dom.js";
import { within } from "../../lib/emitter.js";
import { button, field, html, live, render, repeat, when } from "../../lib/html.js";
import { announce, toast, warn } from "../../lib/messages.js";
import { loadStyle } from "../../lib/style.js";
import { connection } from "../../net/connection.js";
import { asPlayer, isMe } from "../../net/identity.js";
import { followNames } from "../../net/names.js";
import { cardName } from "../../rules/cards.js";
import { playerName, tag } from "../lists/lists.js";

/** The server takes ten holds a second. */
const HOLD_PAUSE_MS = 120;
/** A program may play without following the table, so a recent move also counts as being there. */
const RECENT_MS = 60_000;

/** @param {Table} table */
export async function showSeats(table) {
  await loadStyle("company");
  const { feed, signal } = table;
  /** @type {Seat[]} */
  let seats = [];
  const leave = () =>
    ask("Leave this table?", html`<p>The others play on, and you can still watch.</p>`, "Leave", (signal) =>
      asPlayer("table.leave", { game: feed.id }, signal),
    );
  const isGuest = () => feed.live && feed.seated && !feed.owned;
  table.add("head", () => strip(table, seats));
  table.add("menu", () => when(isGuest(), () => button("Leave the table", leave, { icon: "people" })));
  table.on("show", () => markHolds(table, seats), signal);
  feed.on(
    "event",
    ({ event }) =>
      event.kind === "removed" && isMe({ id: event.player }) && warn("the table's owner has removed you"),
    signal,
  );
  const everyone = () => [
    ...feed.view.seats,
    ...feed.view.former_seats,
    ...seats.map(({ player }) => player),
  ];
  feed.on(
    "change",
    followNames(everyone, () => table.redraw(), signal),
    signal,
  );
  table.redraw();
  if (!feed.live) return;

  const tellAgain = tellHolds(table);
  /** @param {{table: {game: string, seats: Seat[]}}} news */
  function accept(news) {
    if (news.table.game !== feed.id) return;
    for (const { player, holding } of news.table.seats) {
      const before = seats.find((seat) => seat.player.id === player.id);
      if (isMe(player) || !seats.length) continue;
      if (!before) toast(`\u2068${player.name}\u2069 has joined the table`);
      else if (holding && holding.card !== before.holding?.card)
        announce(`${player.name} is holding the ${cardName(holding.card)}.`);
    }
    const [owner, heir] = [seats[0]?.player, news.table.seats[0]?.player];
    if (owner && heir && owner.id !== heir.id && isMe(heir))
      toast("the table's owner has gone, so it is yours now");
    seats = news.table.seats;
    table.redraw();
    markHolds(table, seats);
    // A reply, unlike a push, begins a new subscription, which holds nothing.
    if ("id" in news) tellAgain();
  }
  await connection.follow("table", { game: feed.id }, accept, signal);
}

/** @param {Table} table @param {Seat[]} seats */
function strip({ feed, variant, frame }, seats) {
  const { view, frames } = feed;
  const last = frames.findLast(({ event }) => event.seq <= frame.event.seq && event.cards);
  const movedLately = (/** @type {string} */ id) =>
    frames.slice(-50).some(({ event }) => event.by === id && event.at > connection.now() - RECENT_MS);
  const chips = view.seats.map((player, place) => {
    const seat = seats.find((other) => other.player.id === player.id);
    const away = feed.live && seat && !seat.present && !isMe(player) && !movedLately(player.id);
    return html`<li class="seat-${place} ${away ? "away" : ""}">
      ${playerName(seat?.player ?? player)}${when(isMe(player), () => tag("you"))}${when(away, () => tag("away"))}
    </li>`;
  });
  // A replay has a caption of its own.
  const latest = last ? describeEvent(variant, frames[last.event.seq - 2], last, view) : "No move yet.";
  return html`<div class="seats">
    <ul aria-label="At this table" tabindex="0" data-count=${chips.length}>
      ${chips}
    </ul>
    ${when(feed.live && feed.seated, () => html`<p>${latest}</p>`)}
  </div>`;
}

/** @param {Table} table @param {Seat[]} seats */
function markHolds({ board, feed, paused }, seats) {
  for (const card of board.element.querySelectorAll("[data-held]")) {
    card.removeAttribute("data-held");
    card.removeAttribute("data-holder");
  }
  seats.forEach(({ player, holding }, place) => {
    if (!holding || isMe(player) || paused || !feed.live) return;
    const cards = board.piles[holding.pile].cards.slice(-holding.size);
    if (cards[0]?.dataset.card !== holding.card) return;
    for (const card of cards) card.dataset.held = String(place);
    cards[cards.length - 1].dataset.holder = player.name;
  });
}

/** Keeps the server told of what this player holds. Gives a function to call if it may have forgotten. @param {Table} table */
function tellHolds(table) {
  /** @type {Hold | null} */
  let holding = null;
  let [told, timer] = ["null", 0];
  function tell() {
    if (timer || table.signal.aborted || told === JSON.stringify(holding)) return;
    told = JSON.stringify(holding);
    connection.tell("table.hold", { game: table.feed.id, holding });
    timer = setTimeout(() => ((timer = 0), tell()), HOLD_PAUSE_MS);
  }
  /** @param {Hand} hand */
  function note({ held, size, queue }) {
    const card = held && queue.frame.piles[held.source].at(-size);
    holding = held && card ? { pile: held.source, card, size } : null;
    tell();
  }
  table.on("hand", note, table.signal);
  return () => ((told = "null"), tell());
}

/** The owner's dialog: the link to send, and the guests to remove. @param {Table} table */
export async function invite({ feed, signal }) {
  const game = feed.id;
  const open = (/** @type {AbortSignal} */ signal) => asPlayer("table.open", { game }, signal);
  const terms = html`<p>
    Up to eight people play this one board. Each can move, undo and ask for a hint. From now on the game
    counts apart from your own records.
  </p>`;
  let { code } = await (feed.view.shared ? open(signal) : ask("Play together?", terms, "Make a link", open));
  await loadStyle("company");
  const content = h("div", "invitation");
  const shown = within(signal);

  /** @param {string} player */
  const remove = (player) => async () => {
    code = (await asPlayer("table.leave", { game, player }, signal)).code ?? code;
    draw();
    content.querySelector("input")?.focus();
    announce("Removed. The link has changed.");
  };
  function draw() {
    const url = fullUrl(`/table/${game}#code=${code}`);
    const guests = feed.view.seats.slice(1);
    const select = (/** @type {{target: HTMLInputElement}} */ { target }) => target.select();
    const row = (/** @type {(typeof guests)[0]} */ guest) =>
      html`<li><span class="name">${playerName(guest)}</span>${button("Remove", remove(guest.id))}</li>`;
    render(
      html`${field("Anyone with this link can take a seat", html`<input readonly .value=${live(url)} @focus=${select} />`)}
        ${button("Copy link", () => copy(url, "link"), { icon: "link", class: "primary" })}
        <ul>
          ${repeat(guests, ({ id }) => id, row)}
        </ul>
        <p class="quiet">
          ${guests.length ? "Removing somebody changes the link." : "Nobody has joined yet."}
        </p>`,
      content,
    );
  }
  draw();
  feed.on("change", draw, shown.signal);
  openDialog("Play together", content).addEventListener("close", () => shown.abort());
}
