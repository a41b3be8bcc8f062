/** @import {Race, Variant, Visit} from "../types.js" */
import { leaveWhenOut } from "../features/clubs/membership.js";
import { dealPath } from "../features/deals/deals.js";
import { banner, columns, heading, renderPage } from "../features/lists/lists.js";
import { raceBoards } from "../features/races/boards.js";
import { admitsLatecomers, localTime } from "../features/races/races.js";
import { awaitStart, myEntry } from "../features/races/reminder.js";
import { showRivals } from "../features/races/rivals.js";
import { entrants, latecomers, ranking, score } from "../features/races/standings.js";
import { copyLinkButton } from "../lib/dialog.js";
import { h, saveFile } from "../lib/dom.js";
import { every, within } from "../lib/emitter.js";
import { capital, count, duration, isLive } from "../lib/format.js";
import { button, html, link, panel, render, when } from "../lib/html.js";
import { announce, complain, guarded, toast } from "../lib/messages.js";
import { navigate, setTitle } from "../lib/router.js";
import { connection } from "../net/connection.js";
import { fetchRoute, get, getVariants } from "../net/http.js";
import { asPlayer, isMe } from "../net/identity.js";
import { openTable } from "./game.js";

/** @typedef {Record<"join" | "leave" | "start" | "finish" | "rematch", () => unknown>} Actions */

/** @param {Visit} visit */
export async function show({ root, path, signal }) {
  const variants = await getVariants();
  const id = path[1] ?? "";
  /** @type {{name: string, part: AbortController, draw: (race: Race) => void} | undefined} */
  let phase;
  /** The last that the server said. @type {Race | undefined} */
  let known;

  const action = (/** @type {keyof Actions} */ verb) => async () => {
    const reply = await asPlayer(`race.${verb}`, { race: id }, signal);
    if (reply.race.id !== id) navigate(`/race/${reply.race.id}`);
    else if (verb === "leave") navigate("/");
  };
  const actions = {
    join: action("join"),
    leave: action("leave"),
    start: action("start"),
    finish: action("finish"),
    rematch: action("rematch"),
  };

  /** @param {{race: Race}} message */
  function accept({ race }) {
    if (race.id !== id) return;
    const mine = myEntry(race);
    if (known && myEntry(known) && !mine) toast("You are no longer in this race");
    known = race;
    if (mine && (race.status === "open" || race.status === "starting")) awaitStart(id);
    const racing = race.status === "running" && isLive(mine?.status ?? null) && mine?.game;
    // Each phase watches the boards afresh, since the server decides at `watch` whether they are veiled.
    const name = racing ? "racing" : race.status;
    const before = phase?.name;
    if (phase?.name !== name) {
      phase?.part.abort();
      const [part, element] = [within(signal), h("div")];
      root.replaceChildren(element);
      const draw = racing
        ? ownTable(element, racing, part.signal)
        : overview(element, race, variants[race.variant], actions, part.signal);
      phase = { name, part, draw };
    }
    phase.draw(race);
    const headline = root.querySelector(".attempt h2")?.textContent;
    if (before && before !== name && name === "finished") announce(`The race is over. ${headline}`);
    if (before === "racing" && name === "running") announce(`${headline}`);
  }
  await connection.follow("race", { race: id }, accept, signal);
  leaveWhenOut(() => known?.club ?? null, signal);
}

/** @param {HTMLElement} root @param {string} game @param {AbortSignal} signal */
function ownTable(root, game, signal) {
  const opening = openTable(root, game, signal).catch(complain);
  announce("The race has begun.");
  scrollTo(0, 0);
  return (/** @type {Race} */ race) => void opening.then((table) => table && showRivals(table, race));
}

/**
 * The race for everyone who is not in the middle of their own game.
 * @param {HTMLElement} root @param {Race} race @param {Variant} variant @param {Actions} actions @param {AbortSignal} signal
 */
function overview(root, race, variant, actions, signal) {
  setTitle(`${variant.name} race`);
  const dealt = race.status === "running" || (race.status === "finished" && !race.abandoned);
  const boards = dealt ? raceBoards(variant, signal) : null;
  const clock = timer(race, signal);
  /** Null until the server has said how the rematch stands. @type {Race | null} */
  let rematch = null;
  let followsRematch = false;
  /** A large race with all its entrants, once they have been asked for. @type {Race | null} */
  let whole = null;
  const loadWhole = guarded(async () => {
    whole = await get(`races/${race.id}`, signal);
    draw();
  });
  const showAll = button("Show everyone", loadWhole);

  function draw() {
    const state =
      race.status === "open"
        ? invitation(race, clock, actions)
        : race.status === "starting"
          ? banner("Get ready", clock)
          : race.status === "running"
            ? underWay(race, clock, actions)
            : result(race, rematch, actions);
    const runningScore = score(whole ?? race, variant, showAll);
    const body = boards
      ? [
          columns([state, latecomers(race), runningScore], ranking(whole ?? race, variant, showAll), "even"),
          boards.element,
        ]
      : columns([state, entrants(whole ?? race, showAll), runningScore], rules(variant));
    const aside = html`<div class="actions">
      ${race.club && link(`/club/${race.club}`, "The club", "button")}${link(`/projector/race/${race.id}`, "Projector", "button")}${copyLinkButton(`/race/${race.id}`)}
    </div>`;
    renderPage(root, [heading(kind(race), variant.name, terms(race), aside), body]);
  }

  /** @param {{race: Race}} push */
  function acceptRematch(push) {
    if (push.race.id !== race.rematch) return;
    rematch = push.race;
    draw();
  }

  if (race.status === "starting" && !race.scheduled) announce("The race starts in five seconds.");
  // Nothing is pushed when the time for latecomers runs out.
  if (admitsLatecomers(race)) every(1000, draw, signal);
  return (/** @type {Race} */ latest) => {
    race = latest;
    if (whole) loadWhole();
    if (race.rematch && !followsRematch) {
      followsRematch = true;
      connection.follow("race", { race: race.rematch }, acceptRematch, signal).catch(complain);
    }
    boards?.update(race);
    draw();
  };
}

/** Counts down to the start, or to the end. @param {Race} race @param {AbortSignal} signal */
function timer({ status, starts_at, closes_at }, signal) {
  const element = h("p", { class: "countdown", role: "timer" });
  const remaining = () => ((status === "running" ? closes_at : starts_at) ?? 0) - connection.now();
  const left = () =>
    status === "starting" ? Math.max(1, Math.ceil(remaining() / 1000)) : duration(remaining() + 999);
  if (starts_at && status !== "finished") every(100, () => render(left(), element), signal);
  return element;
}

/** @param {Race} race */
const kind = (race) =>
  capital(
    [race.club ? "club" : race.private && "private", race.exhibition && "exhibition", "race"]
      .filter(Boolean)
      .join(" "),
  );

/** @param {Race} race */
const terms = ({ seconds, chosen_deal, deal, bots, round }) =>
  [
    round > 1 && `Round ${round}`,
    `${duration(seconds * 1000)} limit`,
    chosen_deal ? "the deal was chosen by the race's maker" : "a deal proven winnable",
    deal && `deal ${deal}`,
    !bots && "no bots",
  ]
    .filter(Boolean)
    .join(" · ");

/** @param {Variant} variant */
const rules = (variant) =>
  panel(
    "Rules",
    html`<ul class="bullets">
      ${variant.rules.map((text) => html`<li>${text}</li>`)}
    </ul>`,
  );

/** @param {Race} race @param {Element} clock @param {Actions} actions */
function invitation(race, clock, actions) {
  const [entered, hosting, enough] = [!!myEntry(race), isMe({ id: race.host }), race.total > 1];
  const full = !entered && race.total >= race.capacity;
  const entry = [
    when(entered, () => button("Leave", actions.leave, { class: "ghost" })),
    when(!entered && !full, () => button("Join the race", actions.join, { class: "gold" })),
  ];
  const who = race.club ? "Any member of the club" : "Anyone with this page's link";
  const text = [
    "Everyone gets the same deal at the same moment. Most cards home wins, then the faster time.",
    full ? "This race is full." : `${who} can join.`,
    race.joins_until && "Latecomers are let in for the first half of the time.",
  ]
    .filter(Boolean)
    .join(" ");
  if (race.scheduled) {
    const calendar = async () =>
      saveFile(await fetchRoute(`races/${race.id}/calendar`, "blob"), `${race.variant}-race.ics`);
    return banner(
      `Starts ${localTime(race.starts_at ?? 0)}`,
      html`${clock}
        <p>${entered ? "You are in. " : ""}${text}</p>`,
      [entry, button("Add to calendar", calendar, { class: "ghost" })],
    );
  }
  const title = !entered
    ? "You are invited"
    : !enough
      ? "Waiting for a rival"
      : hosting
        ? "Ready when you are"
        : "Waiting for the host to start";
  return banner(title, text, [
    when(hosting && enough, () => button("Start the race", actions.start, { class: "gold" })),
    entry,
  ]);
}

/** A running race, for a spectator or an entrant whose game has ended. @param {Race} race @param {Element} clock @param {Actions} actions */
function underWay(race, clock, actions) {
  const mine = myEntry(race);
  const room = admitsLatecomers(race) && race.total < race.capacity;
  if (!mine) {
    const join = room && button("Join late", actions.join, { class: "gold" });
    return banner(
      "Time left",
      clock,
      join,
      when(room, () => html`<p>Your time counts from the start.</p>`),
    );
  }
  // All share one clock, so nobody who is still playing can pass a win.
  const title = mine.voided
    ? "Your game was voided"
    : mine.status !== "won"
      ? `You brought ${count(mine.home ?? 0, "card")} home`
      : mine.rank === 1
        ? "You won the race!"
        : `You finished, in place ${mine.rank}`;
  const text = html`<p>
      ${count(race.playing, "player")} still playing.${room ? " Latecomers may yet join." : ""} Time left:
    </p>
    ${clock}`;
  if (!isMe({ id: race.host }) || admitsLatecomers(race)) return banner(title, text);
  const note = html`<p>
    As host you can finish it early, once all who are left have been away for two minutes.
  </p>`;
  return banner(title, text, button("Finish the race", actions.finish, { class: "ghost" }), note);
}

/** @param {Race} race @param {Race | null} rematch @param {Actions} actions */
function result(race, rematch, actions) {
  if (race.abandoned)
    return banner("This race was never started", null, link("/", "Go to the lobby", "button gold"));
  const next = [
    myEntry(race) && (!rematch || rematch.status === "open")
      ? button(race.rematch ? "Join the rematch" : "Rematch", actions.rematch, { class: "gold" })
      : race.rematch && link(`/race/${race.rematch}`, "See the rematch", "button gold"),
    link(dealPath(race.variant, race.deal), "Play this deal", "button ghost"),
  ];
  const winners = race.entrants.filter(({ rank }) => rank === 1);
  if (!winners.length)
    return banner("This race has no winner", "The server's host has taken out every result.", next);
  const [{ player, home, ms }] = winners;
  const title =
    winners.length > 1
      ? "A tie for first place"
      : isMe(player)
        ? "You won the race!"
        : html`<bdi>${player.name}</bdi> won the race`;
  return banner(title, `${count(home ?? 0, "card")} home in ${duration(ms ?? 0)}.`, next);
}
