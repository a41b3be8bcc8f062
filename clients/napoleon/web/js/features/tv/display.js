// What /projector/… and /embed/… show: TV, a game, a race or a daily's leaderboard, and nothing else.

/** @import {Race, Visit} from "../../types.js" */
/** @import {Contest} from "./contests.js" */
/** @import {Content} from "../../lib/html.js" */
import { embedded } from "../../lib/address.js";
import { h } from "../../lib/dom.js";
import { every, inTurn, within } from "../../lib/emitter.js";
import { count, duration, isLive, longDate } from "../../lib/format.js";
import { html, render } from "../../lib/html.js";
import { complain } from "../../lib/messages.js";
import { notFound, showPage } from "../../lib/router.js";
import { loadStyle } from "../../lib/style.js";
import { connection } from "../../net/connection.js";
import { getVariants } from "../../net/http.js";
import { figures } from "../lists/lists.js";
import { showChannel } from "./channel.js";
import { followDaily, followRace, leaders } from "./contests.js";
import { banner, showGame } from "./screen.js";

/** How long a race's leader stays on, however often the lead changes. */
const DWELL_MS = 20_000;

/** @param {Visit} visit @param {{cheers?: boolean}} [options] */
export async function showDisplay({ root, path, signal }, options = {}) {
  await loadStyle("tv");
  root.className = "display";
  const [, kind, id, date] = path;
  if (kind === "tv") return showChannel(root, id, signal, options);
  if (kind === "game" && id) return showGame(root, id, signal, options);
  if (kind === "race" && id) return showRounds(root, id, signal);
  if (kind === "daily" && id) return showDaily(root, id, date === "today" ? undefined : date, signal);
  throw notFound("page");
}

/** @param {Content} head @param {Contest} contest @param {number} cards @param {string} whenEmpty */
const standingsOnly = (head, contest, cards, whenEmpty) =>
  html`<div class="screen only-standings">
    ${head}${contest.entries.length ? leaders(contest, cards) : html`<p class="nobody">${whenEmpty}</p>`}
  </div>`;

/** A race, and then each rematch from its start. @param {HTMLElement} root @param {string} id @param {AbortSignal} signal */
function showRounds(root, id, signal) {
  const [nextRound, nextRematch] = [inTurn(signal), inTurn(signal)];
  /** @type {string | null} */
  let awaited = null;
  function turnTo(/** @type {{race: Race}} */ { race }) {
    // An embed of an old race stays what its page says it is.
    if (race.status === "open" || race.abandoned || (embedded && race.status === "finished")) return;
    nextRematch();
    showRace(root, race.id, awaitRematch, nextRound()).catch(complain);
  }
  function awaitRematch(/** @type {Race} */ { rematch }) {
    if (!rematch || rematch === awaited) return;
    followRace((awaited = rematch), turnTo, nextRematch()).catch(complain);
  }
  return showRace(root, id, awaitRematch, nextRound());
}

/**
 * The standings alone, but beside the leader's board while an exhibition runs.
 * @param {HTMLElement} root @param {string} id @param {(race: Race) => void} changed @param {AbortSignal} signal
 */
async function showRace(root, id, changed, signal) {
  const variants = await getVariants();
  /** @type {Contest & {race: Race}} */
  let latest;
  /** @type {{game: string | null, since: number, part: AbortController, element: HTMLElement} | undefined} */
  let shown;

  function draw() {
    const { race, entries } = latest;
    const open = race.exhibition && race.status === "running";
    const game = (open && entries.find(({ status }) => isLive(status))?.game) || null;
    if (
      !shown ||
      (game !== shown.game && (!game || !shown.game || performance.now() > shown.since + DWELL_MS))
    ) {
      shown?.part.abort();
      shown = { game, since: performance.now(), part: within(signal), element: h("div") };
      root.replaceChildren(shown.element);
      if (game) showGame(shown.element, game, shown.part.signal).catch(complain);
    }
    if (shown.game) return;
    const { name, cards } = variants[race.variant];
    const [label, until] =
      race.status === "running" ? ["Time left", race.closes_at] : ["Starts in", race.starts_at];
    const clock =
      until && race.status !== "finished"
        ? figures([[label, duration(until - connection.now() + 999)]])
        : null;
    const stage = {
      open: "Waiting for the start",
      starting: "Get ready",
      running: "Under way",
      finished: "Final standings",
    };
    const round = race.round > 1 ? `Round ${race.round} · ` : "";
    const detail = round + (race.abandoned ? "Never started" : stage[race.status]);
    render(
      standingsOnly(banner(`${name} race`, detail, clock), latest, cards, "Nobody has entered."),
      shown.element,
    );
  }
  await followRace(id, (contest) => ((latest = contest), draw(), changed(contest.race)), signal);
  every(500, draw, signal);
}

/** Without a date, it turns to the next deal at midnight. @param {HTMLElement} root @param {string} variant @param {string | undefined} date @param {AbortSignal} signal */
async function showDaily(root, variant, date, signal) {
  const variants = await getVariants();
  const bots = new URLSearchParams(location.search).get("bots") === "true";
  let endsAt = Infinity;
  await followDaily(
    { variant, date, bots },
    (contest) => {
      const { daily } = contest;
      const { name, cards } = variants[daily.variant];
      const detail = [longDate(daily.date), count(daily.total, "result"), daily.par && `par ${daily.par}`];
      const head = banner(`${name} daily`, detail.filter(Boolean).join(" · "), null);
      render(standingsOnly(head, contest, cards, "No results yet."), root);
      endsAt = daily.ends_at;
    },
    signal,
  );
  if (!date) every(5000, () => connection.now() > endsAt + 1000 && showPage(), signal);
}
