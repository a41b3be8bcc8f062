/** @import {Race, Variant, Visit} from "../types.js" */
import { leaveWhenOut } from "../features/clubs/membership.js";
import { dealPath } from "../features/deals/deals.js";
import { banner, cardsBrought, columns, heading, renderPage } from "../features/lists/lists.js";
import { raceAgain, stakes, wasConceded } from "../features/matches/stakes.js";
import { raceBoards } from "../features/races/boards.js";
import { calendarButton, notifyButton, planButtons, subscribeLink } from "../features/races/planning.js";
import { admitsLatecomers, localTime } from "../features/races/races.js";
import { myEntry, noteEntry } from "../features/races/reminder.js";
import { showRivals } from "../features/races/rivals.js";
import { entrants, latecomers, ranking, score } from "../features/races/standings.js";
import { copyLinkButton } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { every, inTurn, within } from "../lib/emitter.js";
import { capital, count, duration, isLive } from "../lib/format.js";
import { button, html, link, panel, render, when } from "../lib/html.js";
import { announce, complain, guarded, toast } from "../lib/messages.js";
import { navigate, setTitle } from "../lib/router.js";
import { connection } from "../net/connection.js";
import { get, getVariants } from "../net/http.js";
import { asPlayer, isMe, refusalOf } from "../net/identity.js";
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
    else if (known && known.host !== race.host && isMe({ id: race.host })) toast("You are now the host");
    known = race;
    noteEntry(race);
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
  const clock = timer(() => race, signal);
  /** Null until the server has said how the rematch stands. @type {Race | null} */
  let rematch = null;
  /** @type {string | null} */
  let followedRematch = null;
  const nextRematch = inTurn(signal);
  let ownsClub = false;
  /** Why the viewer cannot join, and the state of the race for which that was asked. @type {string | null} */
  let refusal = null;
  let askedFor = "";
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
        ? invitation(race, clock, actions, { ownsClub, refusal }, draw)
        : race.status === "starting"
          ? banner("Get ready", clock)
          : race.status === "running"
            ? underWay(race, clock, actions, refusal)
            : result(race, rematch, actions);
    const runningScore = race.rated ? stakes(race) : score(whole ?? race, variant, showAll);
    const body = boards
      ? [
          columns([state, latecomers(race), runningScore], ranking(whole ?? race, variant, showAll), "even"),
          boards.element,
        ]
      : columns(
          [state, when(!race.rated, () => entrants(whole ?? race, showAll)), runningScore],
          rules(variant),
        );
    const aside = html`<div class="actions">
      ${race.club && link(`/club/${race.club}`, "The club", "button")}${link(`/projector/race/${race.id}`, "Projector", "button not-on-phones")}${copyLinkButton(`/race/${race.id}`)}
    </div>`;
    renderPage(root, [heading(kind(race), variant.name, terms(race), aside), body]);
  }

  /** @param {{race: Race}} push */
  function acceptRematch(push) {
    if (push.race.id !== race.rematch) return;
    rematch = push.race;
    if (rematch.abandoned) [race, rematch] = [{ ...race, rematch: null }, null];
    draw();
  }

  if (race.status === "starting" && !race.scheduled) announce("The race starts in five seconds.");
  if (race.club && race.status === "open")
    get(`clubs/${race.club}`, signal).then(
      ({ owner }) => ((ownsClub = isMe({ id: owner })), draw()),
      complain,
    );
  // Nothing is pushed when the time for latecomers runs out.
  if (admitsLatecomers(race)) every(1000, draw, signal);
  return (/** @type {Race} */ latest) => {
    race = latest;
    if (whole) loadWhole();
    const joinable =
      !myEntry(race) && race.total < race.capacity && (race.status === "open" || admitsLatecomers(race));
    if (askedFor !== (askedFor = `${joinable} ${race.status}`) && joinable)
      refusalOf("race.join", { race: race.id }).then((reason) => ((refusal = reason), draw()), complain);
    if (race.rematch && race.rematch !== followedRematch) {
      [followedRematch, rematch] = [race.rematch, null];
      connection.follow("race", { race: race.rematch }, acceptRematch, nextRematch()).catch(complain);
    }
    boards?.update(race);
    draw();
  };
}

/** Counts down to the start, or to the end. @param {() => Race} race @param {AbortSignal} signal */
function timer(race, signal) {
  const { status } = race();
  const element = h("p", { class: "countdown", role: "timer" });
  const remaining = () =>
    ((status === "running" ? race().closes_at : race().starts_at) ?? 0) - connection.now();
  const left = () =>
    status === "starting" ? Math.max(1, Math.ceil(remaining() / 1000)) : duration(remaining() + 999);
  if (status !== "finished") every(100, () => render(left(), element), signal);
  return element;
}

/** @param {Race} race */
const kind = (race) =>
  capital(
    [
      race.club ? "club" : race.private && "private",
      race.exhibition && "exhibition",
      race.rated && "rated",
      "race",
    ]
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

/** @param {Race} race @param {Element} clock @param {Actions} actions @param {{ownsClub: boolean, refusal: string | null}} viewer @param {() => void} redraw */
function invitation(race, clock, actions, { ownsClub, refusal }, redraw) {
  const [entered, hosting, enough] = [!!myEntry(race), isMe({ id: race.host }), race.total > 1];
  const full = !entered && race.total >= race.capacity;
  const entry = [
    when(entered, () => button("Leave", actions.leave, { class: "ghost" })),
    when(!entered && !full && !refusal, () => button("Join the race", actions.join, { class: "gold" })),
    when(entered, () => notifyButton(redraw)),
  ];
  const plan = when(hosting || ownsClub, () => planButtons(race));
  const who = race.club ? "Any member of the club" : "Anyone with this page's link";
  const text = [
    "Everyone gets the same deal at the same moment. Most cards home wins, then the faster time.",
    full ? "This race is full." : (refusal ?? `${who} can join.`),
    race.joins_until && "Latecomers are let in for the first half of the time.",
    !race.scheduled && enough && "Whoever is offline for half a minute loses their place.",
  ]
    .filter(Boolean)
    .join(" ");
  if (race.scheduled) {
    return banner(
      `Starts ${localTime(race.starts_at ?? 0)}`,
      html`${clock}
        <p>${entered ? "You are in. " : ""}${text}</p>`,
      [entry, calendarButton(race, "Add to calendar"), subscribeLink(race), plan],
    );
  }
  const title = !entered
    ? refusal || full
      ? "Waiting for the start"
      : "You are invited"
    : !enough
      ? "Waiting for a rival"
      : hosting
        ? "Ready when you are"
        : "Waiting for the host to start";
  return banner(title, text, [
    when(hosting && enough, () => button("Start the race", actions.start, { class: "gold" })),
    entry,
    when(enough || !hosting, () => plan),
  ]);
}

/** A running race, for a spectator or an entrant whose game has ended. @param {Race} race @param {Element} clock @param {Actions} actions @param {string | null} refusal Of a join. */
function underWay(race, clock, actions, refusal) {
  const mine = myEntry(race);
  const room = admitsLatecomers(race) && race.total < race.capacity;
  if (!mine) {
    const join = room && !refusal && button("Join late", actions.join, { class: "gold" });
    return banner(
      "Time left",
      clock,
      join,
      when(room, () => html`<p>${refusal ?? "Your time counts from the start."}</p>`),
    );
  }
  // All share one clock, so nobody who is still playing can pass a win.
  const title = mine.voided
    ? "Your game was voided"
    : mine.status !== "won"
      ? `You ${cardsBrought(mine.home, mine.moves)}`
      : mine.rank === 1
        ? "You won the race!"
        : `You finished, in place ${mine.rank}`;
  const text = html`<p>
      ${count(race.playing, "player")} still playing.${room ? " Latecomers may yet join." : ""} Time left:
    </p>
    ${clock}`;
  if (race.rated) return banner(mine.status === "resigned" ? "You resigned" : title, text, raceAgain());
  if (!isMe({ id: race.host }) || room) return banner(title, text);
  const note = html`<p>
    As host you can finish it early, once all who are left have been away for two minutes.
  </p>`;
  return banner(title, text, button("Finish the race", actions.finish, { class: "ghost" }), note);
}

/** @param {Race} race @param {Race | null} rematch @param {Actions} actions */
function result(race, rematch, actions) {
  if (race.abandoned)
    return banner(race.scheduled ? "This race was called off" : "This race was never started", null, [
      link("/", "Go to the lobby", "button gold"),
      when(race.scheduled, () => calendarButton(race, "Update my calendar")),
    ]);
  const next = [
    myEntry(race) && race.rated
      ? raceAgain()
      : myEntry(race) && (!rematch || rematch.status === "open")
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
  if (wasConceded(race)) return banner(title, "By resignation.", next);
  return banner(title, `${count(home ?? 0, "card")} home in ${duration(ms ?? 0)}.`, next);
}
