/** @import {Entry, Race, Variant, Visit} from "../types.js" */
/** @import {Table} from "../table/table.js" */
import { Feed } from "../game/feed.js";
import { connection } from "../net/connection.js";
import { getVariants } from "../net/http.js";
import { asPlayer, isMe } from "../net/identity.js";
import { Board } from "../table/board.js";
import { dealPath } from "../ui/deals.js";
import { copyLinkButton } from "../ui/dialog.js";
import { button, fill, h, link, panel } from "../ui/dom.js";
import { every, within } from "../ui/emitter.js";
import { count, duration, isLive } from "../ui/format.js";
import { line, list, playerName, progress, standings } from "../ui/lists.js";
import { announce, complain, guarded } from "../ui/messages.js";
import { navigate, setTitle } from "../ui/router.js";
import { awaitStart, myEntry, stopAwaiting } from "../ui/summons.js";
import { openTable, showRivals } from "./game.js";

/** @param {Visit} visit */
export async function show({ root, path, signal }) {
  const variants = await getVariants();
  const id = path[1] ?? "";
  /** @type {{name: string, part: AbortController, draw: (race: Race) => void} | undefined} */
  let scene;
  let awaiting = false;

  /** @type {Action} */
  const action = (label, verb, look) => {
    const send = async () => {
      const asked = scene;
      const reply = await asPlayer(`race.${verb}`, { race: id }, signal);
      if (reply.race.id !== id) navigate(`/race/${reply.race.id}`);
      else if (verb === "leave") navigate("/");
      else if (scene === asked) accept(reply);
    };
    return button(label, guarded(send), { class: look });
  };

  /** @param {{race: Race}} message */
  function accept({ race }) {
    if (race.id !== id) return;
    const mine = myEntry(race);
    awaiting = Boolean(mine) && race.status === "open";
    const racing = race.status === "running" && mine && isLive(mine.status);
    // Boards are watched afresh whenever the veil may have lifted.
    const name = racing ? "racing" : race.status;
    const before = scene?.name;
    if (scene?.name !== name) {
      scene?.part.abort();
      const part = within(signal);
      const draw = racing
        ? ownTable(root, mine.game, part.signal)
        : overview(root, race, variants[race.variant], action, part.signal);
      scene = { name, part, draw };
    }
    scene.draw(race);
    if (before && before !== name && name === "finished")
      announce(`The race is over. ${root.querySelector(".attempt h2")?.textContent}`);
  }
  signal.throwIfAborted();
  stopAwaiting(id);
  await connection.follow("race", { race: id }, accept, signal);
  signal.addEventListener("abort", () => awaiting && awaitStart(id));
}

/** @param {HTMLElement} root @param {string} game @param {AbortSignal} signal */
function ownTable(root, game, signal) {
  /** @type {Promise<Table | void>} */
  const opening = openTable(root, game, signal).catch(complain);
  announce("The race has begun.");
  scrollTo(0, 0);
  return (/** @type {Race} */ race) => void opening.then((table) => table && showRivals(table, race));
}

/**
 * The race for everyone who is not in the middle of their own game.
 * @param {HTMLElement} root @param {Race} race @param {Variant} variant
 * @param {Action} action @param {AbortSignal} signal
 */
function overview(root, race, variant, action, signal) {
  setTitle(`${variant.name} race`);
  const dealt = race.entrants.every(({ game }) => game) && !race.abandoned;
  const [state, entrants] = [h("div", "attempt"), h("div")];
  const terms = h("p", "quiet");
  const clock = h("span", { role: "timer" });
  const title = h(
    "div",
    "",
    h("p", "eyebrow", race.exhibition ? "Exhibition race" : "Race"),
    h("h1", "", variant.name),
    terms,
  );
  const rules = panel(
    "Rules",
    h(
      "ul",
      "bullets",
      variant.rules.map((text) => h("li", "", text)),
    ),
  );
  const people = panel(dealt ? "Standings" : "Entrants", entrants);
  const body = dealt
    ? [h("div", "columns even", state, people), boards(race, variant, signal)]
    : [h("div", "columns", h("div", "", state, people), rules)];
  root.replaceChildren(
    h("div", "page", h("div", "heading", title, copyLinkButton(`/race/${race.id}`)), body),
  );

  const { status, starts_at, closes_at } = race;
  if (status === "starting") {
    announce("The race starts in five seconds.");
    state.append(h("h2", "", "Get ready"), h("p", "countdown", clock));
    every(100, () => fill(clock, Math.max(1, Math.ceil((starts_at - connection.now()) / 1000))), signal);
  } else if (status === "running") {
    state.append(h("h2", "", "Time left"), h("p", "countdown", clock));
    every(250, () => fill(clock, duration(closes_at - connection.now() + 999)), signal);
  }

  return (/** @type {Race} */ latest) => {
    const source = latest.chosen_deal ? "the deal was chosen by the race's maker" : "a deal proven winnable";
    fill(
      terms,
      `${duration(latest.seconds * 1000)} limit · ${source}`,
      latest.deal && ` · deal ${latest.deal}`,
    );
    if (status === "open") fill(state, invitation(latest, action));
    if (status === "finished") fill(state, finish(latest, action));
    const ranked = latest.entrants.toSorted((a, b) => (a.rank ?? 0) - (b.rank ?? 0));
    fill(
      entrants,
      dealt
        ? standings(ranked, variant.cards)
        : list(
            ranked.map((entry) => entrantLine(entry, latest)),
            "Everyone has left.",
          ),
    );
  };
}

/** @typedef {(label: string, verb: string, look: string) => HTMLElement} Action */

/** @param {Entry} entrant @param {Race} race */
const entrantLine = ({ player }, race) =>
  line(
    `/player/${player.id}`,
    playerName(player),
    isMe(player) && "You",
    player.id === race.host && h("span", "tag open", "Host"),
  );

/** @param {Race} race @param {Action} action */
function invitation(race, action) {
  const [entered, hosting, enough] = [!!myEntry(race), isMe({ id: race.host }), race.entrants.length > 1];
  const title = !entered
    ? "You are invited"
    : !enough
      ? "Waiting for a rival"
      : hosting
        ? "Ready when you are"
        : "Waiting for the host to start";
  return [
    h("h2", "", title),
    h(
      "p",
      "",
      "Everyone gets the same deal at the same moment. Most cards home wins, then the faster time. Anyone with this page's link can join.",
    ),
    h(
      "div",
      "actions",
      hosting && enough && action("Start the race", "start", "gold"),
      entered ? action("Leave", "leave", "ghost") : action("Join the race", "join", "gold"),
    ),
  ];
}

/** @param {Race} race @param {Action} action */
function finish(race, action) {
  if (race.abandoned)
    return [
      h("h2", "", "This race was never started"),
      h("div", "actions", link("/", "Go to the lobby", "button gold")),
    ];
  const winners = race.entrants.filter(({ rank }) => rank === 1);
  const [{ player, home, ms }] = winners;
  const title =
    winners.length > 1
      ? "A tie for first place"
      : isMe(player)
        ? "You won the race!"
        : [h("bdi", "", player.name), " won the race"];
  const rematch = myEntry(race)
    ? action(race.rematch ? "Join the rematch" : "Rematch", "rematch", "gold")
    : race.rematch && link(`/race/${race.rematch}`, "See the rematch", "button gold");
  return [
    h("h2", "", title),
    h("p", "", `${count(home, "card")} home in ${duration(ms)}.`),
    h("div", "actions", rematch, link(dealPath(race.variant, race.deal), "Play this deal", "button ghost")),
  ];
}

/** Every board side by side, if the viewer may see them. @param {Race} race @param {Variant} variant @param {AbortSignal} signal */
function boards(race, variant, signal) {
  const element = h("div", "boards");
  const open = async () => {
    const feeds = await Promise.all(race.entrants.map(({ game }) => Feed.open(game, signal)));
    const reason = "The boards are veiled until the race has finished, so that nobody can help a racer.";
    fill(
      element,
      feeds.some((feed) => feed.view.veiled)
        ? h("p", "empty", reason)
        : feeds.map((feed) => miniature(feed, variant, signal)),
    );
  };
  open().catch(complain);
  return element;
}

/** @param {Feed} feed @param {Variant} variant @param {AbortSignal} signal */
function miniature(feed, variant, signal) {
  const board = new Board(variant, signal);
  const caption = h("figcaption");
  const draw = () => {
    board.show(feed.latest);
    const replay = link(`/game/${feed.id}`, feed.live ? "Watch" : "Replay");
    fill(
      caption,
      h("strong", "name", playerName(feed.view.player)),
      progress(feed.latest.event.home, variant.cards),
      replay,
    );
  };
  feed.on("change", draw, signal);
  draw();
  return h("figure", "", caption, h("div", { class: "felt", "data-layout": variant.layout }, board.element));
}
